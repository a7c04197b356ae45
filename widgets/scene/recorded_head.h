#pragma once

#include "privacy/recording/recording.h"

namespace sightline {

/// The times and poses at which the head was tracked, as the scene library takes them.
inline std::vector<std::pair<double, Pose>> headPosesOf(const Recording& recording) {
    std::vector<std::pair<double, Pose>> head;
    for (const Sample& sample : recording.trajectory.samples) {
        if (sample.poses[Head]) head.emplace_back(sample.time, *sample.poses[Head]);
    }
    return head;
}

}  // namespace sightline
