#include "privacy/recording/placeholders.h"

#include "core/arithmetic/median.h"

namespace sightline {
namespace {

bool isLevel(const std::optional<Pose>& pose) {
    return pose && pose->orientation.x() == 0 && pose->orientation.z() == 0;
}

std::vector<bool> parkedRows(const std::vector<Sample>& samples, Device device) {
    constexpr double farBelow = 0.7;
    std::vector<double> tiltedHeights;
    for (const Sample& sample : samples) {
        if (sample.poses[device] && !isLevel(sample.poses[device]))
            tiltedHeights.push_back(sample.poses[device]->position.y());
    }
    std::vector<bool> parked(samples.size());
    if (tiltedHeights.empty()) return parked;
    const double usualHeight = medianOf(std::move(tiltedHeights));
    for (std::size_t row = 0; row < samples.size(); ++row) {
        const std::optional<Pose>& pose = samples[row].poses[device];
        if (!isLevel(pose)) continue;
        const auto sameAt = [&](std::size_t other) {
            return other < samples.size() && isLevel(samples[other].poses[device]) &&
                   samples[other].poses[device]->position == pose->position;
        };
        parked[row] =
            pose->position.y() < usualHeight - farBelow || (device != Head && (sameAt(row - 1) || sameAt(row + 1)));
    }
    return parked;
}

}  // namespace

void dropPlaceholders(Sample& sample) {
    const auto& poses = sample.poses;
    std::array<bool, 3> placeholder{};
    for (const Device device : allDevices) {
        if (!isLevel(poses[device])) continue;
        const Eigen::Vector3d& place = poses[device]->position;
        const bool atFeet = poses[Head] && !isLevel(poses[Head]) && place.y() < poses[Head]->position.y() - 1;
        if (device != Head && (place.isZero(0) || atFeet)) placeholder[device] = true;
        const Device other = allDevices[(device + 1) % 3];
        if (isLevel(poses[other]) && place == poses[other]->position) placeholder[device] = placeholder[other] = true;
    }
    for (const Device device : allDevices) {
        if (placeholder[device]) sample.poses[device].reset();
    }
}

void dropPlaceholders(Trajectory& trajectory) {
    if (!trajectory.parts.positions) return;
    std::array<std::vector<bool>, 3> parked;
    for (const Device device : allDevices) parked[device] = parkedRows(trajectory.samples, device);
    for (std::size_t row = 0; row < trajectory.samples.size(); ++row) {
        Sample& sample = trajectory.samples[row];
        dropPlaceholders(sample);
        for (const Device device : allDevices) {
            if (parked[device][row]) sample.poses[device].reset();
        }
    }
}

}  // namespace sightline
