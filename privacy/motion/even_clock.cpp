#include "privacy/motion/even_clock.h"

namespace sightline {
namespace {

/// Seconds between rows that are a pause in the recording. Skipping it keeps the work in proportion to the file.
constexpr double longestStep = 1;

}  // namespace

std::vector<const Sample*> evenRows(const Trajectory& trajectory, double rateHz) {
    constexpr double secondsIgnored = 1;
    // A clock at this very rate must not lose or repeat rows through rounding.
    const double slack = 0.01 / rateHz;
    std::vector<const Sample*> rows;
    if (trajectory.samples.empty()) return rows;
    double start = trajectory.samples.front().time + secondsIgnored;
    double steps = 0;
    for (const Sample& sample : trajectory.samples) {
        if (sample.time - start > steps / rateHz + longestStep) {
            start = sample.time;
            steps = 0;
        }
        while (steps / rateHz <= sample.time - start + slack) {
            rows.push_back(&sample);
            ++steps;
        }
    }
    return rows;
}

Trajectory resampled(const Trajectory& trajectory, double start, std::size_t count, double rateHz) {
    const std::vector<Sample>& samples = trajectory.samples;
    Trajectory even{std::vector<Sample>(count), trajectory.parts};
    std::size_t later = 0;
    for (std::size_t i = 0; i < count; ++i) {
        Sample& sample = even.samples[i];
        sample.time = static_cast<double>(i) / rateHz;
        const double time = start + sample.time;
        while (later < samples.size() && samples[later].time <= time) ++later;
        if (later == 0 || later == samples.size()) continue;
        const Sample& before = samples[later - 1];
        const Sample& after = samples[later];
        if (after.time - before.time > longestStep) continue;
        const double share = (time - before.time) / (after.time - before.time);
        for (const Device device : allDevices) {
            if (before.poses[device] && after.poses[device])
                sample.poses[device] = interpolate(*before.poses[device], *after.poses[device], share);
        }
    }
    return even;
}

}  // namespace sightline
