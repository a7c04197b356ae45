#pragma once

#include "privacy/motion/trajectory.h"

namespace sightline {

/// One controller: where it is, and where the app believes it to be.
struct HandPoses {
    Pose truth;
    Pose released;
};

/// Left, then right. Empty where untracked.
using BothHands = std::array<std::optional<HandPoses>, 2>;

/// The person sees the world from their true eyes, so these are what they must correct for. Means over the tracked
/// hands.
struct HandError {
    /// How far the drawn controller is from the felt one, in metres.
    std::optional<double> reach;
    /// The angle between their rays.
    std::optional<double> pointingDeg;
};

HandError errorOf(const BothHands& hands, const PoseParts& parts = {});

BothHands handsOf(const Sample& truth, const Sample& released);

/// The mean over all samples, which must match one for one.
HandError meanHandError(const Trajectory& truth, const Trajectory& released);

}  // namespace sightline
