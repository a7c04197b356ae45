#include "privacy/recording/steered_walk.h"

#include <algorithm>

namespace sightline {
namespace {

constexpr double stepSeconds = 0.02;
constexpr double strollingSpeed = 1;
constexpr double turningDegreesPerSecond = 90;
constexpr double crouchedEyeHeight = 1.05;
/// The share of the way to what the keys ask for that one step goes: bodies do not start and stop at once.
constexpr double ease = 0.15;

}  // namespace

SteeredWalk::SteeredWalk(double halfSide) : halfSide_(halfSide) {}

void SteeredWalk::look(double yaw, double pitch) {
    aim_.yaw += yaw;
    aim_.pitch = std::clamp(aim_.pitch + pitch, -80.0, 80.0);
}

void SteeredWalk::advance(double seconds, const Steering& steering, bool recording) {
    // A computer that slept owes no hours of standing still.
    secondsOwed_ += std::min(seconds, 1.0);
    while (secondsOwed_ >= stepSeconds - 1e-9) {
        secondsOwed_ -= stepSeconds;
        step(steering);
        if (recording)
            recorded_.samples.push_back(
                {stepSeconds * static_cast<double>(recorded_.samples.size()), {head(), {}, {}}});
    }
}

void SteeredWalk::step(const Steering& steering) {
    look(steering.turnLeft * turningDegreesPerSecond * stepSeconds, 0);
    angles_.yaw += 2 * ease * (aim_.yaw - angles_.yaw);
    angles_.pitch += 2 * ease * (aim_.pitch - angles_.pitch);
    const Eigen::Vector3d direction = Eigen::Vector3d(steering.right, 0, -steering.forward).normalized();
    velocity_ += ease * (toOrientation({angles_.yaw, 0, 0}) * (strollingSpeed * direction) - velocity_);
    position_ += stepSeconds * velocity_;
    position_.x() = std::clamp(position_.x(), -halfSide_, halfSide_);
    position_.z() = std::clamp(position_.z(), -halfSide_, halfSide_);
    position_.y() += ease * ((steering.crouch ? crouchedEyeHeight : typicalEyeHeight) - position_.y());
}

}  // namespace sightline
