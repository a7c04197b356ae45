#include "privacy/motion/trajectory.h"

#include <algorithm>

#include "core/arithmetic/median.h"

namespace sightline {
namespace {

bool samePose(const std::optional<Pose>& a, const std::optional<Pose>& b) {
    if (!a || !b) return !a && !b;
    return a->position == b->position && a->orientation.coeffs() == b->orientation.coeffs();
}

}  // namespace

bool Sample::operator==(const Sample& other) const {
    return time == other.time && std::ranges::equal(poses, other.poses, samePose);
}

double Trajectory::seconds() const {
    return samples.empty() ? 0 : samples.back().time - samples.front().time;
}

bool Trajectory::tracks(Device device) const {
    return std::ranges::any_of(samples, [device](const Sample& sample) { return sample.poses[device].has_value(); });
}

std::optional<Pose> poseAt(const Trajectory& trajectory, Device device, double time) {
    const std::vector<Sample>& samples = trajectory.samples;
    const auto tracked = [device](const Sample& sample) { return sample.poses[device].has_value(); };
    const auto later = std::ranges::upper_bound(samples, time, {}, &Sample::time);
    const auto after = std::find_if(later, samples.end(), tracked);
    const auto before = std::find_if(std::make_reverse_iterator(later), samples.rend(), tracked);
    if (before == samples.rend()) return after == samples.end() ? std::nullopt : after->poses[device];
    if (after == samples.end()) return before->poses[device];
    const double share = (time - before->time) / (after->time - before->time);
    return interpolate(*before->poses[device], *after->poses[device], share);
}

Eigen::Vector3d medianHeadPosition(const std::vector<const Trajectory*>& trajectories) {
    std::array<std::vector<double>, 3> values;
    for (const Trajectory* trajectory : trajectories) {
        for (const Sample& sample : trajectory->samples) {
            if (!sample.poses[Head]) continue;
            for (int axis = 0; axis < 3; ++axis) values[axis].push_back(sample.poses[Head]->position[axis]);
        }
    }
    if (values[0].empty()) return Eigen::Vector3d::Zero();
    return {medianOf(std::move(values[0])), medianOf(std::move(values[1])), medianOf(std::move(values[2]))};
}

TrajectorySummary summarize(const Trajectory& trajectory) {
    TrajectorySummary summary;
    summary.poses = trajectory.samples.size();
    summary.seconds = trajectory.seconds();
    std::ranges::copy_if(allDevices, std::back_inserter(summary.devices),
                         [&](Device device) { return trajectory.tracks(device); });
    std::vector<double> intervals;
    const Sample* previous = nullptr;
    const Pose* lastHead = nullptr;
    for (const Sample& sample : trajectory.samples) {
        if (previous != nullptr && sample.time > previous->time) intervals.push_back(sample.time - previous->time);
        if (std::ranges::any_of(summary.devices, [&](Device device) { return !sample.poses[device]; })) {
            ++summary.incompleteRows;
        }
        if (const std::optional<Pose>& head = sample.poses[Head]) {
            if (lastHead != nullptr) summary.headPath += (head->position - lastHead->position).norm();
            if (previous != nullptr && samePose(head, previous->poses[Head])) ++summary.repeatedRows;
            lastHead = &*head;
        }
        previous = &sample;
    }
    if (!intervals.empty()) summary.rateHz = 1 / medianOf(std::move(intervals));
    return summary;
}

}  // namespace sightline
