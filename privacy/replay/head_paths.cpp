#include "privacy/replay/head_paths.h"

#include "core/base/error.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/disturb/mechanism.h"
#include "privacy/plugins/own_defence.h"

namespace sightline {
namespace {

template <typename Move>
void moveAll(HeadPoses& row, Move move) {
    for (Pose* pose : {&row.truth, &row.released}) move(*pose);
    for (std::optional<HandPoses>& hand : row.hands) {
        if (!hand) continue;
        for (Pose* pose : {&hand->truth, &hand->released}) move(*pose);
    }
}

/// `settings` with the floor that this recording is taken to have.
DisturbSettings withFloorOf(const Trajectory& trajectory, const std::string& name, const DisturbSettings& settings) {
    constexpr double mostSeconds = 100 * 3600;
    if (!trajectory.tracks(Head)) throw InputError(name, "the head is never tracked, so there is no view to replay");
    if (trajectory.seconds() > mostSeconds)
        throw InputError(name, "lasts more than 100 hours; is its time unit right?");
    DisturbSettings disturb = settings.forRecording(name);
    if (!trajectory.parts.positions) disturb.floor = -typicalEyeHeight;
    if (!disturb.floor) disturb.floor = assumedFloor(medianHeadPosition({&trajectory}).y());
    return disturb;
}

/// Keeps each hand through the gaps that a headset would bridge.
class HandMemory {
public:
    BothHands update(const BothHands& tracked, double time) {
        constexpr double longestGap = 0.5;
        for (std::size_t side = 0; side < hands_.size(); ++side) {
            if (tracked[side]) seen_[side] = time;
            if (tracked[side] || time - seen_[side] > longestGap) hands_[side] = tracked[side];
        }
        return hands_;
    }

private:
    BothHands hands_;
    std::array<double, 2> seen_{};
};

}  // namespace

const HeadPoses& HeadPaths::at(double time) const {
    // Clocks that were logged as floats run a hair early or late.
    constexpr double tolerance = 1e-3;
    const auto later = std::ranges::upper_bound(rows, time + tolerance, {}, &HeadPoses::time);
    return later == rows.begin() ? rows.front() : *(later - 1);
}

void startFacingAhead(HeadPaths& paths) {
    const Eigen::Vector3d ahead = paths.rows.front().truth.forward();
    const Eigen::Quaterniond turn(Eigen::AngleAxisd(std::atan2(ahead.x(), -ahead.z()), Eigen::Vector3d::UnitY()));
    for (HeadPoses& row : paths.rows) {
        moveAll(row, [&](Pose& pose) { pose = {turn * pose.position, turn * pose.orientation}; });
    }
}

HeadPaths placeAndDisturb(const Trajectory& trajectory, const std::string& name, const DisturbSettings& settings,
                          const Progress& progress) {
    const DisturbSettings disturb = withFloorOf(trajectory, name, settings);
    if (mechanismNamed(settings.mechanism).create == nullptr)
        return placeReleased(trajectory, runOwnDefence(disturb, name, trajectory, progress), name, settings);
    HeadPaths paths = placeReleased(trajectory, disturbTrajectory(trajectory, disturb), name, settings);
    paths.releasedElsewhere = false;
    return paths;
}

HeadPaths placeReleased(const Trajectory& truth, const Trajectory& released, const std::string& name,
                        const DisturbSettings& settings) {
    constexpr double farthest = 1e6;
    const double floor = *withFloorOf(truth, name, settings).floor;
    if (released.samples.size() != truth.samples.size()) {
        throw InputError(name, fmt::format("has {} rows, but its released form has {}; they must match one for one",
                                           truth.samples.size(), released.samples.size()));
    }
    const Eigen::Vector3d middle = medianHeadPosition({&truth});
    const Eigen::Vector3d origin(middle.x(), floor, middle.z());
    HeadPaths paths{{},
                    floor,
                    truth.parts.positions && !settings.forRecording(name).floor,
                    measureCost(truth, released),
                    meanHandError(truth, released)};
    HandMemory hands;
    double start = 0;
    for (std::size_t i = 0; i < truth.samples.size(); ++i) {
        const Sample& sample = truth.samples[i];
        if (!sample.poses[Head] || !released.samples[i].poses[Head]) continue;
        if (paths.rows.empty()) start = sample.time;
        HeadPoses row{sample.time - start, *sample.poses[Head], *released.samples[i].poses[Head]};
        if (truth.parts.positions) row.hands = hands.update(handsOf(sample, released.samples[i]), sample.time);
        moveAll(row, [&](Pose& pose) { pose.position -= origin; });
        if (!(row.truth.position.norm() < farthest && row.released.position.norm() < 1e3 * farthest &&
              row.released.orientation.coeffs().allFinite())) {
            throw InputError(name, fmt::format("at {:.2f} s", sample.time),
                             "the head is more than 1,000 km from where it usually is");
        }
        paths.rows.push_back(row);
    }
    if (paths.rows.empty()) throw InputError(name, "its released form has no pose of the head");
    return paths;
}

}  // namespace sightline
