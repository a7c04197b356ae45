#pragma once

#include "privacy/disturb/mask_goals.h"
#include "privacy/disturb/mask_motion.h"
#include "privacy/disturb/mechanism.h"

namespace sightline {

/// What both hands' decoys have in common, as the right hand has it. Real hands' habits mirror each other, so
/// independent decoys would average out.
PoseOffset drawSharedHandDecoy(Noise& noise);

/// It works in the frame of the made-up body, so a hand that is lost stays by that body and goes on fidgeting.
class HandMask {
public:
    HandMask(const MechanismStart& start, Device hand, const PoseOffset& sharedDecoy, const Temper& temper,
             Noise& noise);

    void aimAt(const Pose& truth, const Pose& body, double seconds, GoalBits& bits);
    Pose move(const Pose& body, bool tracked, double seconds, Noise& noise);

private:
    double strength_;
    Pose typical_;
    PoseOffset decoy_;
    Forgetting memory_;
    Pose habit_;
    LatticeGoal reachGoal_;
    TurnGoal gripGoal_;

    Glide reachGlide_;
    Glide gripGlide_;
    Wander wander_;
    Wander idling_;
    double idleShare_ = 0;
    double secondsLost_ = 0;
    Pose pose_;
    bool moved_ = false;
};

}  // namespace sightline
