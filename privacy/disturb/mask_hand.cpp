#include "privacy/disturb/mask_hand.h"

#include <algorithm>
#include <utility>

namespace sightline {
namespace {

// Sizes at strength 1, in metres and degrees.
constexpr double reachTolerance = 0.09;
constexpr double gripTolerance = 11;
constexpr double reachCellPerTolerance = 1.2;
constexpr double handToleranceSpread = 1.25;

/// A posture that is held for about this many seconds counts as habit, and is moved towards the population's.
constexpr double handMemory = 30;
constexpr double reachRemoved = 0.6;
constexpr double largestReachChange = 0.42;
constexpr double gripRemoved = 0.7;
constexpr double largestGripChange = 15;
constexpr double sideRemoved = 0.8;
/// The shares by which moves away from the habit are cut short.
constexpr double reachDamping = 0.15;
constexpr double gripDamping = 0.2;

constexpr double decoyReach = 0.05;
constexpr double decoyGrip = 11;
/// The share of a decoy's size that is the same for both hands.
constexpr double mirroredShare = 0.7;

constexpr double reachWander = 0.035;
constexpr double gripWander = 6;
/// A hand that is lost costs nothing wherever it is, so it may do as much as a tracked one does.
constexpr double idleReach = 0.08;
constexpr double idleGrip = 15;
constexpr double idleSpread = 2;
constexpr double idleAfterSeconds = 0.5;
constexpr double idleFade = 0.3;

constexpr double reachQuickness = 6;
constexpr double gripQuickness = 7.5;
/// Beyond arm's length a controller has been put down, and says nothing of its owner's posture.
constexpr double longestReach = 1.5;

PoseOffset evenOffset(double metres, double angle) {
    return {metres, metres, metres, radians(angle), radians(angle), radians(angle)};
}

PoseOffset handDecoy(Device hand, const PoseOffset& shared, Noise& noise) {
    const PoseOffset mirror = hand == LeftHand ? PoseOffset(-1, 1, 1, 1, -1, -1) : PoseOffset::Ones();
    return mirroredShare * mirror.cwiseProduct(shared) +
           std::sqrt(1 - mirroredShare * mirroredShare) * drawSharedHandDecoy(noise);
}

LatticeGoal reachLattice(const Eigen::Vector3d& origin, double strength, Noise& noise) {
    Eigen::Vector3d tolerance;
    for (double& size : tolerance) size = strength * reachTolerance * decoyFactor(noise, handToleranceSpread);
    return {origin, reachCellPerTolerance * tolerance, tolerance};
}

}  // namespace

PoseOffset drawSharedHandDecoy(Noise& noise) {
    PoseOffset decoy = evenOffset(decoyReach, decoyGrip);
    for (double& size : decoy) size *= noise.uniform(-1, 1);
    return decoy;
}

HandMask::HandMask(const MechanismStart& start, Device hand, const PoseOffset& sharedDecoy, const Temper& temper,
                   Noise& noise)
    : strength_(start.settings.strength),
      typical_(start.calibration.posture[hand]),
      decoy_(strength_ * handDecoy(hand, sharedDecoy, noise)),
      memory_(handMemory),
      habit_(typical_),
      reachGoal_(reachLattice(typical_.position + decoy_.head<3>(), strength_, noise)),
      gripGoal_(fromRotationVector(decoy_.tail<3>()) * typical_.orientation,
                strength_ * radians(gripTolerance) * decoyFactor(noise, handToleranceSpread)),
      reachGlide_(reachQuickness, reachGoal_.tolerance(), noise),
      gripGlide_(gripQuickness, Eigen::Vector3d::Constant(gripGoal_.tolerance()), noise),
      wander_(strength_ * evenOffset(reachWander, gripWander), temper, noise),
      idling_(decoyFactor(noise, idleSpread) * evenOffset(idleReach, idleGrip), temper, noise) {}

void HandMask::aimAt(const Pose& truth, const Pose& body, double seconds, GoalBits& bits) {
    const Eigen::Quaterniond bodyFromWorld = body.orientation.conjugate();
    const Pose held{bodyFromWorld * (truth.position - body.position), bodyFromWorld * truth.orientation};
    if (held.position.norm() < longestReach) {
        const double weight = memory_.share(seconds);
        habit_.position += weight * (held.position - habit_.position);
        habit_.orientation.coeffs() +=
            weight * (signedLike(held.orientation, habit_.orientation).coeffs() - habit_.orientation.coeffs());
        habit_.orientation.normalize();
    }
    const auto share = [this](double usual) { return std::min(1.0, strength_ * usual); };
    // Some people hold each controller in the other hand, which would name them at once.
    const Eigen::Array3d removed(share(sideRemoved), share(reachRemoved), share(reachRemoved));
    const Eigen::Vector3d shift = (removed * (typical_.position - habit_.position).array()).matrix() +
                                  share(reachDamping) * (habit_.position - held.position);
    const Eigen::Quaterniond fromHabit = habit_.orientation.conjugate();
    const Eigen::Vector3d turn = share(gripRemoved) * rotationVector(typical_.orientation * fromHabit) -
                                 share(gripDamping) * rotationVector(held.orientation * fromHabit);
    reachGoal_.follow(held.position + softLimit(shift, strength_ * largestReachChange) + decoy_.head<3>(), bits);
    gripGoal_.follow(fromRotationVector(softLimit(turn, strength_ * radians(largestGripChange)) + decoy_.tail<3>()) *
                         held.orientation,
                     bits);
}

Pose HandMask::move(const Pose& body, bool tracked, double seconds, Noise& noise) {
    if (!std::exchange(moved_, true)) pose_ = {reachGoal_.point(), gripGoal_.orientation()};
    pose_.position += reachGlide_.step(reachGoal_.point() - pose_.position, seconds);
    const Eigen::Vector3d away = rotationVector(gripGoal_.orientation() * pose_.orientation.conjugate());
    pose_.orientation = (fromRotationVector(gripGlide_.step(away, seconds)) * pose_.orientation).normalized();

    secondsLost_ = tracked ? 0 : secondsLost_ + seconds;
    idleShare_ += seconds / (idleFade + seconds) * ((secondsLost_ > idleAfterSeconds ? 1 : 0) - idleShare_);
    PoseOffset speeds;
    speeds << reachGlide_.velocity(), gripGlide_.velocity();
    const PoseOffset offset =
        wander_.advance(speeds, seconds, noise) + idleShare_ * idling_.advance(PoseOffset::Zero(), seconds, noise);
    return {body.position + body.orientation * (pose_.position + offset.head<3>()),
            body.orientation * fromRotationVector(offset.tail<3>()) * pose_.orientation};
}

}  // namespace sightline
