#pragma once

#include "scene/model/scene.h"

namespace sightline {

/// The AR paper's crossing (its Fig. 7): a balloon that is harmless to its owner and hides a bin from the other user.
Scene crossingExample();

/// A synthetic crowd for benchmarks and tests: users in a ring, looking in on scattered objects and holograms.
Scene crowdedScene(int users, int objects, int holograms, std::uint64_t seed);

}  // namespace sightline
