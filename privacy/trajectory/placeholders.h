#pragma once

#include "privacy/trajectory/trajectory.h"

namespace sightline {

/// Until a device is tracked, engines log it at the rig's origin. Two devices that are perfectly level at the very
/// same point are such placeholders, and lose their poses. Returns whether there were any.
bool dropPlaceholders(Sample& sample);

}  // namespace sightline
