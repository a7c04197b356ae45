#pragma once

#include "privacy/disturb/disturb_settings.h"
#include "privacy/disturb/disturbance_cost.h"
#include "privacy/trajectory/trajectory.h"

namespace sightline {

struct HeadPoses {
    /// Seconds since the first tracked pose.
    double time = 0;
    Pose truth;
    Pose released;
};

/// A recording's head, true and disturbed, placed in a world: its floor is at y = 0, and its median place at the
/// origin.
struct HeadPaths {
    /// The rows in which the head is tracked. Never empty.
    std::vector<HeadPoses> rows;
    /// In the recording's own frame, as given or assumed.
    double floor = 0;
    DisturbanceCost cost;

    /// The latest row at `time`. Poses are held, because interpolating would average some of the noise away.
    [[nodiscard]] const HeadPoses& at(double time) const;
};

/// `name` picks from `settings.floors`, and names the recording in errors.
HeadPaths placeAndDisturb(const Trajectory& trajectory, const std::string& name, const DisturbSettings& settings);

}  // namespace sightline
