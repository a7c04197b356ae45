#include "privacy/disturb/mask_head.h"

#include <algorithm>

namespace sightline {
namespace {

// Sizes at strength 1, in metres and degrees.
constexpr double placeTolerance = 0.12;
constexpr double pitchTolerance = 8;
constexpr double headingTolerance = 8;
constexpr double rollTolerance = 15;
constexpr double headToleranceSpread = 1.25;
constexpr double headCellPerTolerance = 1.5;
/// Three levels to a metre: standing, seated and crouching. Any floor at a whole number gives the same ones.
constexpr double heightCell = 1.0 / 3;
/// In levels, so that nearly every standing adult is on the same one.
constexpr double heightTolerance = 0.75;

/// A pitch that is held for about this many seconds counts as habit, and is moved towards the population's.
constexpr double pitchMemory = 20;
constexpr double pitchRemoved = 0.8;
constexpr double largestPitchChange = 16;
constexpr double pitchDamping = 0.3;
/// The most that the decoy's own posture differs.
constexpr double decoyPitch = 9;
constexpr double decoyRoll = 1.2;
constexpr double decoyHeight = 0.02;

constexpr double headWanderAcross = 0.052;
constexpr double headWanderUp = 0.014;
constexpr double headWanderPitch = 3.2;
constexpr double headWanderHeading = 6.5;
constexpr double headWanderRoll = 1.2;

/// In radians a second; see Glide.
constexpr double placeQuickness = 4.4;
constexpr double anglesQuickness = 8.5;
/// Shoulders follow a turning head this many seconds later, so a glance does not swing the hands.
constexpr double torsoLag = 0.4;

constexpr double wholeTurn = 2 * std::numbers::pi;

Eigen::Vector3d headAngles(const Eigen::Quaterniond& orientation) {
    const Eigen::Quaterniond heading = headingOf(orientation);
    Eigen::Vector3d angles = rotationVector(heading.conjugate() * orientation);
    angles.y() = 2 * std::atan2(heading.y(), heading.w());
    return angles;
}

Eigen::Quaterniond turnAboutY(double angle) {
    return {std::cos(angle / 2), 0, std::sin(angle / 2), 0};
}

LatticeGoal placeLattice(const MechanismStart& start, Noise& noise) {
    const double strength = start.settings.strength;
    const double across = strength * placeTolerance * decoyFactor(noise, headToleranceSpread);
    const double cell = headCellPerTolerance * across;
    // Whole levels to a metre at any strength.
    const double up = 1 / std::max(1.0, std::round(1 / (strength * heightCell)));
    const double level = start.floor + start.calibration.eyeHeight;
    return {{noise.uniform(0, cell), level, noise.uniform(0, cell)},
            {cell, up, cell},
            {across, heightTolerance * up, across}};
}

LatticeGoal anglesLattice(double strength, double pitch, Noise& noise) {
    Eigen::Vector3d tolerance = radians(strength) * Eigen::Vector3d(pitchTolerance, headingTolerance, rollTolerance);
    for (double& size : tolerance) size *= decoyFactor(noise, headToleranceSpread);
    const Eigen::Vector3d cell = headCellPerTolerance * tolerance;
    return {{pitch, noise.uniform(0, cell.y()), 0}, cell, tolerance};
}

PoseOffset headWanderSize() {
    return {headWanderAcross,           headWanderUp,           headWanderAcross, radians(headWanderPitch),
            radians(headWanderHeading), radians(headWanderRoll)};
}

}  // namespace

HeadMask::HeadMask(const MechanismStart& start, const Temper& temper, Noise& noise)
    : strength_(start.settings.strength),
      typicalPitch_(headAngles(start.calibration.posture[Head].orientation).x()),
      decoyPitch_(strength_ * radians(decoyPitch) * noise.uniform(-1, 1)),
      pitchMemory_(pitchMemory),
      placeGoal_(placeLattice(start, noise)),
      anglesGoal_(anglesLattice(strength_, typicalPitch_ + decoyPitch_, noise)),
      decoy_(0, strength_ * decoyHeight * noise.uniform(-1, 1), 0, 0, 0,
             strength_ * radians(decoyRoll) * noise.uniform(-1, 1)),
      placeGlide_(placeQuickness, placeGoal_.tolerance(), noise),
      anglesGlide_(anglesQuickness, anglesGoal_.tolerance(), noise),
      wander_(strength_ * headWanderSize(), temper, noise) {
    GoalBits opening;
    aimAt(start.firstPose, 0, opening);
    shownPlace_ = place_ = placeGoal_.point();
    angles_ = anglesGoal_.point();
    bodyHeading_ = angles_.y();
}

void HeadMask::aimAt(const Pose& truth, double seconds, GoalBits& bits) {
    Eigen::Vector3d aim = headAngles(truth.orientation);
    habitualPitch_ += pitchMemory_.share(seconds) * (aim.x() - habitualPitch_);
    const double change = std::min(1.0, strength_ * pitchRemoved) * (typicalPitch_ - habitualPitch_) +
                          std::min(1.0, strength_ * pitchDamping) * (habitualPitch_ - aim.x());
    aim += softLimit({change + decoyPitch_, 0, 0}, strength_ * radians(largestPitchChange));
    const double heading = anglesGoal_.point().y();
    aim.y() = heading + std::remainder(aim.y() - heading, wholeTurn);
    anglesGoal_.follow(aim, bits);
    placeGoal_.follow(truth.position, bits);
}

Pose HeadMask::move(double seconds, Noise& noise) {
    place_ += placeGlide_.step(placeGoal_.point() - place_, seconds);
    angles_ += anglesGlide_.step(anglesGoal_.point() - angles_, seconds);
    bodyHeading_ += seconds / (torsoLag + seconds) * (angles_.y() - bodyHeading_);
    PoseOffset speeds;
    speeds << turnAboutY(-bodyHeading_) * placeGlide_.velocity(), anglesGlide_.velocity();
    const PoseOffset offset = decoy_ + wander_.advance(speeds, seconds, noise);
    const Eigen::Vector3d angles = angles_ + offset.tail<3>();
    shownPlace_ = place_ + turnAboutY(bodyHeading_) * offset.head<3>();
    return {shownPlace_, turnAboutY(angles.y()) * fromRotationVector({angles.x(), 0, angles.z()})};
}

Pose HeadMask::body() const {
    return {shownPlace_, turnAboutY(bodyHeading_)};
}

}  // namespace sightline
