#include "privacy/replay/head_paths.h"

#include "core/base/error.h"
#include "privacy/defence/disturb_dataset.h"

namespace sightline {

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
        for (Pose* pose : {&row.truth, &row.released}) *pose = {turn * pose->position, turn * pose->orientation};
    }
}

HeadPaths placeAndDisturb(const Trajectory& trajectory, const std::string& name, const DisturbSettings& settings) {
    constexpr double mostSeconds = 100 * 3600;
    constexpr double farthest = 1e6;
    if (!trajectory.tracks(Head)) throw InputError(name, "the head is never tracked, so there is no view to replay");
    if (trajectory.seconds() > mostSeconds)
        throw InputError(name, "lasts more than 100 hours; is its time unit right?");

    const Eigen::Vector3d middle = medianHeadPosition({&trajectory});
    DisturbSettings disturb = settings.forRecording(name);
    const bool floorAssumed = trajectory.parts.positions && !disturb.floor;
    disturb.floor = trajectory.parts.positions ? disturb.floor.value_or(assumedFloor(middle.y())) : -typicalEyeHeight;
    const Eigen::Vector3d origin(middle.x(), *disturb.floor, middle.z());
    const Trajectory released = disturbTrajectory(trajectory, disturb);

    HeadPaths paths{{}, *disturb.floor, floorAssumed, measureCost(trajectory, released)};
    double start = 0;
    for (std::size_t i = 0; i < trajectory.samples.size(); ++i) {
        const Sample& sample = trajectory.samples[i];
        if (!sample.poses[Head] || !released.samples[i].poses[Head]) continue;
        if (paths.rows.empty()) start = sample.time;
        HeadPoses row{sample.time - start, *sample.poses[Head], *released.samples[i].poses[Head]};
        row.truth.position -= origin;
        row.released.position -= origin;
        if (!(row.truth.position.norm() < farthest)) {
            throw InputError(name, fmt::format("at {:.2f} s", sample.time),
                             "the head is more than 1,000 km from where it usually is");
        }
        paths.rows.push_back(row);
    }
    return paths;
}

}  // namespace sightline
