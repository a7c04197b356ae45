#include "privacy/disturb/mask_goals.h"

#include <algorithm>

namespace sightline {
namespace {

/// A cell of an orientation, and how far a step stops short of the aim, as shares of the tolerance.
constexpr double turnCell = 0.5;
constexpr double turnShortfall = 0.4;

/// The length of Elias's gamma code for a whole number from 1.
double gammaBits(double number) {
    return 2 * std::floor(std::log2(number)) + 1;
}

}  // namespace

void GoalBits::addStep(double cells) {
    constexpr double ticksPerSecond = 100;
    // One of 18 axes, and a sign.
    constexpr double axisAndSignBits = 6;
    if (cells == 0) return;
    total_ += gammaBits(1 + std::max(time_ - lastChange_, 0.0) * ticksPerSecond) + axisAndSignBits +
              gammaBits(std::abs(cells));
    lastChange_ = time_;
}

void LatticeGoal::follow(const Eigen::Vector3d& aim, GoalBits& bits) {
    const Eigen::Vector3d away = (aim - origin_).cwiseQuotient(cell_) - index_;
    for (int axis = 0; axis < 3; ++axis) {
        const double excess = std::abs(away[axis]) - tolerance_[axis] / cell_[axis];
        if (excess <= 0) continue;
        index_[axis] += std::copysign(std::ceil(excess), away[axis]);
        bits.addStep(std::ceil(excess));
    }
}

void TurnGoal::follow(const Eigen::Quaterniond& aim, GoalBits& bits) {
    if (std::abs(orientation_.dot(aim)) >= std::cos(tolerance_ / 2)) return;
    const Eigen::Vector3d away = rotationVector(orientation_.conjugate() * aim);
    const double cell = turnCell * tolerance_;
    const Eigen::Vector3d steps = ((away - turnShortfall * tolerance_ * away.normalized()) / cell).array().round();
    for (const double cells : steps) bits.addStep(cells);
    orientation_ = (orientation_ * fromRotationVector(cell * steps)).normalized();
}

double Forgetting::share(double seconds) {
    // A pose after a gap is one observation, however long the gap was.
    seconds = std::clamp(seconds, 1e-3, 0.1);
    seen_ = seen_ * memory_ / (memory_ + seconds) + seconds;
    return seconds / seen_;
}

Eigen::Vector3d softLimit(const Eigen::Vector3d& vector, double limit) {
    const double ratio = vector.squaredNorm() / (limit * limit);
    return vector / std::sqrt(std::sqrt(1 + ratio * ratio));
}

}  // namespace sightline
