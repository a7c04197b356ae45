#include "privacy/disturb/mask_motion.h"

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

constexpr double quicknessSpread = 1.5;
/// How much quicker a glide is for each tolerance squared that it has to go.
constexpr double hurry = 0.4;
constexpr double greatestHurry = 25;

/// The three paces of wander: how long a move usually takes, and its share of the size.
constexpr double driftSeconds = 4;
constexpr double driftSize = 0.3;
constexpr double swaySeconds = 0.7;
constexpr double swaySize = 1.0;
constexpr double fidgetSeconds = 0.25;
constexpr double fidgetSize = 0.3;

constexpr double sharedSizeSpread = 1.4;
constexpr double ownSizeSpread = 2;
constexpr double sharedPaceSpread = 2.6;
constexpr double ownPaceSpread = 2.1;
constexpr double largestRestChance = 0.5;
constexpr double coupling = 0.3;

constexpr double speedMemory = 4;
/// In the wander's sizes a second. A glide this fast halves the slow wander.
constexpr double busySpeed = 2.2;

}  // namespace

double decoyFactor(Noise& noise, double spread) {
    return std::pow(spread, noise.uniform(-1, 1));
}

Temper::Temper(Noise& noise) : size(decoyFactor(noise, sharedSizeSpread)), pace(decoyFactor(noise, sharedPaceSpread)) {}

Glide::Glide(double quickness, const Eigen::Vector3d& tolerance, Noise& noise) : tolerance_(tolerance) {
    for (double& axis : quickness_) axis = quickness * decoyFactor(noise, quicknessSpread);
}

Eigen::Vector3d Glide::step(const Eigen::Vector3d& away, double seconds) {
    const Eigen::Array3d rate = quickness_ * (1 + hurry * (away.array() / tolerance_).square().min(greatestHurry));
    // The spring's exact solution, so any time step is stable.
    const Eigen::Array3d decay = (-rate * seconds).exp();
    const Eigen::Array3d push = (velocity_ - rate * away.array()) * seconds;
    velocity_ = (velocity_ - rate * push) * decay;
    return away.array() + (push - away.array()) * decay;
}

double Wander::Mover::advance(double step, Noise& noise) {
    // After a long pause one fresh move will do, so time does not grow with the pause.
    elapsed = std::min(elapsed + step, seconds + usualSeconds / 2);
    if (elapsed >= seconds) {
        elapsed -= seconds;
        seconds = usualSeconds * noise.uniform(0.5, 1.5);
        from = to;
        if (noise.uniform() >= restChance) to = size * std::sqrt(3.0) * noise.uniform(-1, 1);
    }
    // Flash and Hogan's minimum-jerk profile, which is how people reach.
    const double t = elapsed / seconds;
    return from + (to - from) * t * t * t * (10 - 15 * t + 6 * t * t);
}

Wander::Wander(const PoseOffset& size, const Temper& temper, Noise& noise) : size_(size) {
    const std::array<double, paceCount> paces{driftSeconds, swaySeconds, fidgetSeconds};
    const std::array<double, paceCount> sizes{driftSize, swaySize, fidgetSize};
    for (std::array<Mover, paceCount>& axis : movers_) {
        for (int pace = 0; pace < paceCount; ++pace) {
            Mover& mover = axis[pace];
            mover.size = sizes[pace] * temper.size * decoyFactor(noise, ownSizeSpread);
            mover.usualSeconds = paces[pace] * temper.pace * decoyFactor(noise, ownPaceSpread);
            mover.restChance = noise.uniform(0, largestRestChance);
            mover.to = mover.size * noise.uniform(-1, 1);
        }
    }
    for (double& weight : mixing_.reshaped()) weight = coupling * noise.uniform(-1, 1);
    mixing_.diagonal().setOnes();
    mixing_.rowwise().normalize();
}

PoseOffset Wander::advance(const PoseOffset& speeds, double seconds, Noise& noise) {
    recentSpeeds_ += seconds / (speedMemory + seconds) * (speeds.cwiseAbs() - recentSpeeds_);
    PoseOffset slow;
    PoseOffset quick;
    for (int axis = 0; axis < slow.size(); ++axis) {
        auto& [drift, sway, fidget] = movers_[axis];
        slow[axis] = drift.advance(seconds, noise);
        slow[axis] += sway.advance(seconds, noise);
        quick[axis] = fidget.advance(seconds, noise);
    }
    const auto busyness = recentSpeeds_.array() / (busySpeed * size_.array());
    return size_.array() * ((mixing_ * slow).array() / (1 + busyness.square()) + (mixing_ * quick).array());
}

}  // namespace sightline
