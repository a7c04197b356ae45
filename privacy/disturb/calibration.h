#pragma once

#include "privacy/motion/body.h"
#include "privacy/motion/trajectory.h"

namespace sightline {

/// The NTHU recordings' medians, rounded.
inline std::array<Pose, 3> typicalPosture() {
    return {Pose{{0, 0, 0}, toOrientation({0, -7, 0})}, Pose{{-0.19, -0.62, -0.15}, toOrientation({9, -16, -2})},
            Pose{{0.16, -0.57, -0.23}, toOrientation({0, -9, -1})}};
}

/// A population's typical posture, which `mask` moves everyone towards.
struct Calibration {
    /// Above the floor, in metres.
    double eyeHeight = typicalEyeHeight;
    /// Each device's pose in the frame of the head's heading, with the eyes at the origin. Indexed by Device.
    std::array<Pose, 3> posture = typicalPosture();
};

}  // namespace sightline
