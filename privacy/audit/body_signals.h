#pragma once

#include <Eigen/Core>

#include "privacy/motion/trajectory.h"

namespace sightline {

/// A recording in the frame of the head's heading, with a row for each even step. NaN where a device is untracked.
struct BodySignals {
    static constexpr int rateHz = 30;
    /// The head's height, pitch and roll come first. Each hand has its place, and its up and back directions.
    static constexpr std::array<int, 4> postureStart{0, 3, 12, 21};
    /// Velocity, then turn rate.
    static constexpr int motionWidth = 6;

    explicit BodySignals(const Trajectory& trajectory);

    Eigen::MatrixXf posture;
    Eigen::MatrixXf motion;
    /// Seconds into the recording.
    std::vector<double> times;
};

}  // namespace sightline
