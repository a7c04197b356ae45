// Removes what is habitual about a person and keeps what they are doing. For each device it
//  1. learns the habitual posture as a running mean, and moves it to the population's;
//  2. adds a decoy posture, drawn once, which is larger than whatever habit is left;
//  3. restyles quick motion (see Style).
// The distance between the hands is then treated likewise. Where someone stands and faces is kept.
#include "privacy/disturb/mask_filters.h"
#include "privacy/disturb/mechanism.h"

namespace sightline {
namespace {

/// What is held for about this many seconds counts as habit.
constexpr double heightMemory = 30;
constexpr double tiltMemory = 60;
constexpr double reachMemory = 90;
constexpr double gripMemory = 10;
constexpr double spanMemory = 20;
/// Shoulders follow a turning head this many seconds later, so a glance does not swing the hands.
constexpr double torsoLag = 1;
/// The shares of a habit that are removed. What is left costs less to hide under the decoy than to remove.
constexpr double heightRemoved = 0.9;
constexpr double tiltRemoved = 0.88;
constexpr double reachRemoved = 0.9;
/// The decoy's deviations. Heights vary least within a recording, so they need the most cover.
const Eigen::Vector3d decoyHeadShift(0.005, 0.045, 0.005);
const Eigen::Vector3d decoyTilt(radians(3), radians(0.6), radians(2.1));
const Eigen::Vector3d decoyReach(0.02, 0.035, 0.02);
constexpr double decoyGrip = radians(16);
constexpr double decoyLogSpan = 0.12;
constexpr double longestReach = 1.5;
constexpr double largestTilt = radians(30);

/// The head gets no sway, which would make people sick.
const StyleTuning headMoves{.lag = 0.25, .typical = {0.017, 0.005, 0.017}, .limit = 0.04, .tremor = 0.0005, .sway = 0};
const StyleTuning headTurns{
    .lag = 0.12, .typical = {0.016, 0.038, 0.008}, .limit = radians(3), .tremor = radians(0.1), .sway = 0};
const StyleTuning handMoves{.lag = 0.4, .typical = {0.038, 0.018, 0.038}, .limit = 0.1, .tremor = 0.001, .sway = 0.008};
const StyleTuning handTurns{
    .lag = 1.5, .typical = {0.13, 0.23, 0.12}, .limit = radians(30), .tremor = radians(1), .sway = radians(6)};

double removedShare(double usual, double strength) {
    return std::min(1.0, usual * strength);
}

class HeadMask {
public:
    HeadMask(const MechanismStart& start, Random& random)
        : strength_(start.settings.strength),
          typicalHeight_(start.floor + start.calibration.eyeHeight),
          typicalTilt_(tiltOf(start.calibration.posture[Head].orientation)),
          decoyShift_(strength_ * decoyHeadShift.cwiseProduct(decoyDraw(random))),
          decoyTurn_(strength_ * decoyTilt.cwiseProduct(decoyDraw(random))),
          moves_(headMoves, strength_, random),
          turns_(headTurns, strength_, random) {}

    /// Returns the lift of the whole body, which the hands share.
    Eigen::Vector3d disturb(Pose& pose, double seconds, Random& random) {
        height_ += heightMemory_.share(seconds) * (pose.position.y() - height_);
        tilt_ += tiltMemory_.share(seconds) * (tiltOf(pose.orientation) - tilt_);
        Eigen::Vector3d lift(0, removedShare(heightRemoved, strength_) * (typicalHeight_ - height_), 0);
        const Eigen::Vector3d turn = removedShare(tiltRemoved, strength_) * (typicalTilt_ - tilt_) + decoyTurn_;
        const Eigen::Quaterniond heading = headingOf(pose.orientation);
        const Eigen::Quaterniond restyle = turns_.change(pose.orientation, seconds, random);
        pose.orientation = heading * fromRotationVector(softLimit(turn, largestTilt)) * heading.conjugate() *
                           pose.orientation * restyle;
        pose.position += lift + decoyShift_ + moves_.change(pose.position, seconds, random);
        return lift;
    }

private:
    static Eigen::Vector3d tiltOf(const Eigen::Quaterniond& orientation) {
        return rotationVector(headingOf(orientation).conjugate() * orientation);
    }

    double strength_;
    double typicalHeight_;
    Eigen::Vector3d typicalTilt_;
    Eigen::Vector3d decoyShift_;
    Eigen::Vector3d decoyTurn_;
    PositionStyle moves_;
    TurnStyle turns_;
    Forgetting heightMemory_{heightMemory};
    Forgetting tiltMemory_{tiltMemory};
    double height_ = 0;
    Eigen::Vector3d tilt_ = Eigen::Vector3d::Zero();
};

/// Where the body is: at the eyes, facing where the head has lately faced.
struct Torso {
    Pose pose;
    Eigen::Vector3d shift = Eigen::Vector3d::Zero();
    bool tracked = false;
};

class HandMask {
public:
    HandMask(const MechanismStart& start, Device hand, Random& random)
        : strength_(start.settings.strength),
          typical_(start.calibration.posture[hand]),
          decoyShift_(strength_ * decoyReach.cwiseProduct(decoyDraw(random))),
          decoyTurn_(fromRotationVector(strength_ * decoyGrip * decoyDraw(random))),
          moves_(handMoves, strength_, random),
          turns_(handTurns, strength_, random) {}

    /// False while the hand has never been seen within reach of the head, so that its habit is unknown.
    bool disturb(Pose& pose, const Torso& torso, double seconds, Random& random) {
        // Beyond arm's length a controller has been put down or lost, and says nothing of its owner's posture.
        const bool held = (pose.position - torso.pose.position).norm() < longestReach;
        if (torso.tracked && held) learn(pose, torso.pose, seconds);
        if (!learned_) return false;
        const Eigen::Vector3d shift =
            removedShare(reachRemoved, strength_) * (typical_.position - habit_.position) + decoyShift_;
        Eigen::Quaterniond regrip = Eigen::Quaterniond::Identity();
        turnTowards(regrip, habit_.orientation.conjugate() * typical_.orientation, removedShare(1, strength_));
        pose.position += torso.shift + torso.pose.orientation * shift + moves_.change(pose.position, seconds, random);
        pose.orientation *= regrip * decoyTurn_;
        pose.orientation *= turns_.change(pose.orientation, seconds, random);
        return true;
    }

private:
    void learn(const Pose& hand, const Pose& torso, double seconds) {
        const Eigen::Quaterniond torsoFromWorld = torso.orientation.conjugate();
        const Eigen::Vector3d reach = torsoFromWorld * (hand.position - torso.position);
        habit_.position += reachMemory_.share(seconds) * (reach - habit_.position);
        turnTowards(habit_.orientation, torsoFromWorld * hand.orientation, gripMemory_.share(seconds));
        learned_ = true;
    }

    double strength_;
    Pose typical_;
    Eigen::Vector3d decoyShift_;
    Eigen::Quaterniond decoyTurn_;
    PositionStyle moves_;
    TurnStyle turns_;
    Forgetting reachMemory_{reachMemory};
    Forgetting gripMemory_{gripMemory};
    Pose habit_;
    bool learned_ = false;
};

/// How far apart someone holds their hands outlasts the move of each hand's mean place, because the torso's heading is
/// only estimated. Scaling that distance needs no heading.
class SpanMask {
public:
    SpanMask(const MechanismStart& start, Random& random)
        : removed_(removedShare(1, start.settings.strength)),
          wanted_(typicalSpan(start.calibration) *
                  std::exp(start.settings.strength * decoyLogSpan * decoyDraw(random).x())) {}

    void disturb(std::optional<Pose>& left, std::optional<Pose>& right, double seconds) {
        if (left && right) learn(right->position - left->position, seconds);
        if (left) left->position -= widening_ / 2;
        if (right) right->position += widening_ / 2;
    }

private:
    /// Moving hands are on average a tenth further apart than their mean places are.
    static double typicalSpan(const Calibration& calibration) {
        return 1.1 * (calibration.posture[RightHand].position - calibration.posture[LeftHand].position).norm();
    }

    void learn(const Eigen::Vector3d& span, double seconds) {
        if (span.norm() > 2 * longestReach) return;
        habit_ += memory_.share(seconds) * (span.norm() - habit_);
        const double scale = std::clamp(wanted_ / std::max(habit_, 1e-3), 0.5, 1.5);
        // It trails, so that one hand's quick move does not show in the other.
        widening_ += trailingShare(seconds, torsoLag) * (removed_ * (scale - 1) * span - widening_);
    }

    double removed_;
    double wanted_;
    Forgetting memory_{spanMemory};
    double habit_ = 0;
    /// Kept while one hand is lost, so that the other does not jump.
    Eigen::Vector3d widening_ = Eigen::Vector3d::Zero();
};

class Mask final : public Mechanism {
public:
    explicit Mask(const MechanismStart& start)
        : random_(start.random),
          head_(start, random_),
          hands_{HandMask(start, LeftHand, random_), HandMask(start, RightHand, random_)},
          span_(start, random_) {
        torso_.pose.orientation = headingOf(start.firstPose.orientation);
    }

    void disturb(Sample& sample) override {
        std::optional<Pose>& head = sample.poses[Head];
        torso_.tracked = head.has_value();
        if (head) {
            const double seconds = advance(Head, sample.time);
            torso_.pose.position = head->position;
            turnTowards(torso_.pose.orientation, headingOf(head->orientation), trailingShare(seconds, torsoLag));
            torso_.shift = head_.disturb(*head, seconds, random_);
        }
        double seconds = 0;
        for (const Device hand : bothHands) {
            std::optional<Pose>& pose = sample.poses[hand];
            if (!pose) continue;
            seconds = advance(hand, sample.time);
            if (!hands_[hand - LeftHand].disturb(*pose, torso_, seconds, random_)) pose.reset();
        }
        span_.disturb(sample.poses[LeftHand], sample.poses[RightHand], seconds);
    }

private:
    /// Seconds since the device's last pose. Never zero, even on a coarse clock.
    double advance(Device device, double time) {
        const double last = lastTimes_[device].value_or(time);
        lastTimes_[device] = time;
        return std::max(time - last, 1e-3);
    }

    Random random_;
    HeadMask head_;
    std::array<HandMask, 2> hands_;
    SpanMask span_;
    Torso torso_;
    std::array<std::optional<double>, 3> lastTimes_;
};

}  // namespace

std::unique_ptr<Mechanism> createMask(const MechanismStart& start) {
    return std::make_unique<Mask>(start);
}

}  // namespace sightline
