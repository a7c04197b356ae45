#pragma once

#include <Eigen/Core>

#include "core/arithmetic/random.h"

namespace sightline {

inline double laplaceNoise(Random& random, double scale) {
    const double size = -scale * std::log(1 - random.uniform());
    return random.chance(0.5) ? size : -size;
}

inline Eigen::Vector3d normalVector(Random& random) {
    return {random.normal(), random.normal(), random.normal()};
}

}  // namespace sightline
