#include "privacy/disturb/mechanism.h"
#include "privacy/motion/body.h"

namespace sightline {
namespace {

constexpr double shortestPerson = 1.496;
constexpr double tallestPerson = 1.826;
constexpr double wingspanPerHeight = 1.04;
/// A recording does not say how large its room is. This half-size is that of the NTHU room.
constexpr double roomHalfSize = 2;

/// Eyes this far above where they were measured were on a desk then, or seated.
constexpr double riseToMeasureAnew = 0.4;
constexpr double leastMeasuredHeight = 0.3;

/// From a Laplace around the clamped truth, truncated to the bounds.
double boundedLaplace(Noise& noise, double truth, double low, double high, double epsilon) {
    const double centre = std::clamp(truth, low, high);
    const double scale = (high - low) / epsilon;
    // By inverting the distribution, which takes one draw however little of it lies within the bounds.
    const double mass = noise.uniform(std::expm1((low - centre) / scale), -std::expm1((centre - high) / scale));
    return centre - std::copysign(scale, mass) * std::log1p(-std::abs(mass));
}

/// Nair, Garrido and Song's defence: one false height, wingspan and room size for the whole recording.
class MetaGuard final : public Mechanism {
public:
    explicit MetaGuard(const MechanismStart& start) : origin_(start.firstPose.position.array().round()) {
        // The room's middle is rounded, since the point that is scaled about is released as it is.
        origin_.y() = start.floor;
        Noise noise = start.noise;
        const std::optional<double>& epsilon = start.settings.epsilon;
        const double height = heightAt(start.firstPose);
        falseHeight_ = boundedLaplace(noise, height, shortestPerson, tallestPerson, epsilon.value_or(3));
        falseWingspan_ = boundedLaplace(noise, wingspanPerHeight * height, wingspanPerHeight * shortestPerson,
                                        wingspanPerHeight * tallestPerson, epsilon.value_or(1));
        stretch_.setConstant(boundedLaplace(noise, roomHalfSize, 0, 5, epsilon.value_or(1)) / roomHalfSize);
        measure(height);
    }

    void disturb(Sample& sample) override {
        if (const std::optional<Pose>& head = sample.poses[Head]) {
            head_ = head->position;
            if (heightAt(*head) > height_ + riseToMeasureAnew) measure(heightAt(*head));
        }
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
    [[nodiscard]] double heightAt(const Pose& head) const {
        return std::max(head.position.y() - origin_.y() + crownAboveEyes, leastMeasuredHeight);
    }

    /// Scales by the true height, however far outside the bounds, so that everyone lands inside them.
    void measure(double height) {
        height_ = height;
        stretch_.y() = (falseHeight_ - crownAboveEyes) / (height - crownAboveEyes);
        spread_ = falseWingspan_ / (wingspanPerHeight * height);
    }

    double height_ = 0;
    double falseHeight_ = 0;
    double falseWingspan_ = 0;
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
