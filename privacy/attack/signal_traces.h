#pragma once

#include <string>
#include <vector>

#include "privacy/motion/trajectory.h"

namespace sightline {

/// Something about a sample that people can read off a plot, such as the head's height.
struct ReadableSignal {
    std::string name;
    std::string unit;
    /// It needs this device as well as the head.
    Device device = Head;
    double (*value)(const Pose& pose, const Pose& head) = nullptr;
};

const std::vector<ReadableSignal>& readableSignals();

struct Trace {
    std::vector<double> times;
    /// NaN in a gap.
    std::vector<double> values;
};

Trace traceOf(const Trajectory& trajectory, const ReadableSignal& signal);

}  // namespace sightline
