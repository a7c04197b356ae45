#pragma once

#include "core/base/progress.h"
#include "privacy/defence/disturbance_cost.h"
#include "privacy/disturb/disturb_settings.h"
#include "privacy/motion/trajectory.h"
#include "privacy/replay/hand_error.h"

namespace sightline {

struct HeadPoses {
    /// Seconds since the first tracked pose.
    double time = 0;
    Pose truth;
    Pose released;
    /// A hand is held through a short gap in its tracking.
    BothHands hands = {};
};

/// A recording's head and hands, true and disturbed, placed in a world: its floor is at y = 0, and its median place at
/// the origin.
struct HeadPaths {
    /// The rows in which the head is tracked. Never empty.
    std::vector<HeadPoses> rows;
    /// In the recording's own frame, as given or assumed.
    double floor = 0;
    /// The recording has heights, and nothing said where its floor is.
    bool floorAssumed = false;
    DisturbanceCost cost;
    HandError handError;
    /// Not by one of our disturbers.
    bool releasedElsewhere = true;

    /// The latest row at `time`. Poses are held, because interpolating would average some of the noise away.
    [[nodiscard]] const HeadPoses& at(double time) const;
};

/// Turns the paths about the origin so that the first true pose looks along −Z.
void startFacingAhead(HeadPaths& paths);

/// `name` picks from `settings.floors`, and names the recording in errors.
HeadPaths placeAndDisturb(const Trajectory& trajectory, const std::string& name, const DisturbSettings& settings,
                          const Progress& progress = {});

/// The same for motion that something else has disturbed, sample for sample. Of `settings`, only the floor is used.
HeadPaths placeReleased(const Trajectory& truth, const Trajectory& released, const std::string& name,
                        const DisturbSettings& settings);

}  // namespace sightline
