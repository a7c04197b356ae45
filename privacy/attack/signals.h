#pragma once

#include "privacy/attack/classifier.h"
#include "privacy/attack/cohort.h"

namespace sightline {

/// Named columns with one row for each pose.
struct Signals {
    std::vector<std::string> names;
    Eigen::MatrixXf values;
};

/// The paper's: positions and orientations in the world, and the distances between devices.
Signals worldSignals(const Stretch& stretch, const Channels& channels);

/// The paper's: each device's speed and turn rate.
Signals speedSignals(const Stretch& stretch, const Channels& channels);

/// Posture in the frame of the head's heading, which does not depend on where someone stands or faces.
Signals postureSignals(const Stretch& stretch, const Channels& channels);

/// Velocities in that frame, and turn rates in each device's own.
Signals velocitySignals(const Stretch& stretch, const Channels& channels);

/// Named columns with one row for each window.
struct WindowFeatures {
    std::vector<std::string> names;
    WindowTable values;
};

/// Adds one column for each signal: `statistic` of each window, with windows `stride` poses apart.
void addStatistic(WindowFeatures& features, const Signals& series, int stride, const std::string& label,
                  float (*statistic)(const Eigen::Array<float, windowPoses, 1>& window));

int windowCount(std::size_t poses, int stride);

}  // namespace sightline
