#pragma once

#include "privacy/trajectory/body.h"
#include "privacy/trajectory/dataset.h"

namespace sightline {

struct DisturbSettings;

/// A population's typical posture, which `mask` gives everyone. The defaults are the NTHU recordings' medians, rounded.
struct Calibration {
    /// Above the floor, in metres.
    double eyeHeight = typicalEyeHeight;
    /// Each device's pose in the frame of the head's heading, with the eyes at the origin. Indexed by Device.
    std::array<Pose, 3> posture{Pose{{0, 0, 0}, toOrientation({0, -7, 0})},
                                Pose{{-0.19, -0.62, -0.15}, toOrientation({9, -16, -2})},
                                Pose{{0.16, -0.57, -0.23}, toOrientation({0, -9, -1})}};
};

/// The medians of the recordings' mean postures. `floors` gives the floor, which must be known.
Calibration calibrate(const Dataset& population, const DisturbSettings& floors);

Calibration loadCalibration(const std::filesystem::path& file);
void saveCalibration(const std::filesystem::path& file, const Calibration& calibration);

}  // namespace sightline
