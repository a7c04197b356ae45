#pragma once

#include "core/arithmetic/pose.h"

namespace sightline {

struct HeadErrorLimit {
    double metres = 0;
    double degrees = 0;
};

/// No head that `mask` releases is further than this from the true one, whatever the motion, the floor and the seed.
HeadErrorLimit maskHeadErrorLimit(double strength = 1);

}  // namespace sightline
