#pragma once

#include "app/python/engine/bridge.h"
#include "privacy/recording/dataset.h"

// Python's Recording is a dataclass of the package. These need the GIL.
namespace sightline::python {

py::object toPython(const Recording& recording);
Recording recordingOf(const py::handle& recording);

/// Calls a defence through the package, which gives back a Recording, and checks that it kept the rows.
Trajectory callDefence(const py::handle& defence, const Recording& truth, std::uint64_t seed);

}  // namespace sightline::python
