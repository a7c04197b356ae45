#include "privacy/disturb/mechanism.h"
#include "privacy/motion/body.h"

namespace sightline {
namespace {

constexpr double shortestPerson = 1.496;
constexpr double tallestPerson = 1.826;
constexpr double wingspanPerHeight = 1.04;
/// A recording does not say how large its room is. This half-size is that of the NTHU room.
constexpr double roomHalfSize = 2;

/// Drawn over true, where drawn is from a Laplace around the clamped truth, truncated to the bounds.
double boundedLaplaceRatio(Random& random, double truth, double low, double high, double epsilon) {
    const double centre = std::clamp(truth, low, high);
    const double scale = (high - low) / epsilon;
    // By inverting the distribution, which takes one draw however little of it lies within the bounds.
    const double mass = random.uniform(std::expm1((low - centre) / scale), -std::expm1((centre - high) / scale));
    return (centre - std::copysign(scale, mass) * std::log1p(-std::abs(mass))) / centre;
}

/// Nair, Garrido and Song's defence: one false height, wingspan and room size for the whole recording.
class MetaGuard final : public Mechanism {
public:
    explicit MetaGuard(const MechanismStart& start) : origin_(start.firstPose.position.array().round()) {
        // The room's middle is rounded, since the point that is scaled about is released as it is.
        origin_.y() = start.floor;
        Random random = start.random;
        const std::optional<double>& epsilon = start.settings.epsilon;
        const double height = start.firstPose.position.y() - start.floor + crownAboveEyes;
        const double tall = boundedLaplaceRatio(random, height, shortestPerson, tallestPerson, epsilon.value_or(3));
        spread_ = boundedLaplaceRatio(random, wingspanPerHeight * height, wingspanPerHeight * shortestPerson,
                                      wingspanPerHeight * tallestPerson, epsilon.value_or(1));
        const double wide = boundedLaplaceRatio(random, roomHalfSize, 0, 5, epsilon.value_or(1));
        stretch_ = {wide, tall, wide};
    }

    void disturb(Sample& sample) override {
        if (sample.poses[Head]) head_ = sample.poses[Head]->position;
        const Eigen::Vector3d shift = (head_ - origin_).cwiseProduct(stretch_) + origin_ - head_;
        const bool both = sample.poses[LeftHand] && sample.poses[RightHand];
        const Eigen::Vector3d middle =
            both ? Eigen::Vector3d((sample.poses[LeftHand]->position + sample.poses[RightHand]->position) / 2) : head_;
        if (sample.poses[Head]) sample.poses[Head]->position += shift;
        for (const Device hand : bothHands) {
            if (!sample.poses[hand]) continue;
            Eigen::Vector3d& position = sample.poses[hand]->position;
            position = middle + spread_ * (position - middle) + shift;
        }
    }

private:
    Eigen::Vector3d origin_;
    Eigen::Vector3d stretch_;
    double spread_ = 1;
    Eigen::Vector3d head_ = Eigen::Vector3d::Zero();
};

}  // namespace

std::unique_ptr<Mechanism> createMetaGuard(const MechanismStart& start) {
    return std::make_unique<MetaGuard>(start);
}

}  // namespace sightline
