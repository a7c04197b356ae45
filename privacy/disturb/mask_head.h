#pragma once

#include "privacy/disturb/mask_goals.h"
#include "privacy/disturb/mask_motion.h"
#include "privacy/disturb/mechanism.h"

namespace sightline {

/// Angles are pitch, heading and roll, in radians.
class HeadMask {
public:
    HeadMask(const MechanismStart& start, const Temper& temper, Noise& noise);

    void aimAt(const Pose& truth, double seconds, GoalBits& bits);
    Pose move(double seconds, Noise& noise);

    /// Where the made-up body is: at the eyes, upright, and facing where the head has lately faced.
    [[nodiscard]] Pose body() const;

private:
    double strength_;
    double typicalPitch_;
    double decoyPitch_;
    Forgetting pitchMemory_;
    double habitualPitch_ = 0;
    LatticeGoal placeGoal_;
    LatticeGoal anglesGoal_;

    PoseOffset decoy_;
    Glide placeGlide_;
    Glide anglesGlide_;
    Wander wander_;
    Eigen::Vector3d place_;
    Eigen::Vector3d shownPlace_;
    Eigen::Vector3d angles_;
    double bodyHeading_;
};

}  // namespace sightline
