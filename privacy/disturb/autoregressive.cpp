#include "privacy/disturb/autoregressive.h"

#include <algorithm>

#include "privacy/disturb/mechanism.h"

namespace sightline {
namespace {

/// A step in degrees, unchanged up to a quarter turn and folded back to zero at half a turn. Wrapping would put two
/// close angles a whole turn apart; folded, they never differ by more than they truly do.
double foldedStep(double step) {
    const double wrapped = std::remainder(step, 360);
    return std::copysign(std::min(std::abs(wrapped), 180 - std::abs(wrapped)), wrapped);
}

class Autoregressive final : public Mechanism {
public:
    explicit Autoregressive(const MechanismStart& start)
        : noise_(start.noise),
          weight_(start.settings.weight),
          scale_(weight_ * start.settings.sensitivity / perSampleEpsilon(start.settings)),
          turnScale_(weight_ * start.settings.turnSensitivityDeg / perSampleEpsilon(start.settings)),
          turns_(start.settings.orientations) {}

    void disturb(Sample& sample) override {
        for (const Device device : allDevices) {
            if (!sample.poses[device]) continue;
            Pose& pose = *sample.poses[device];
            Channels& channels = channels_[device];
            pose.position = release(channels.position, pose.position, scale_);
            if (!turns_) continue;
            const Angles angles = toAngles(pose.orientation);
            Eigen::Vector3d released(angles.yaw, angles.pitch, angles.roll);
            for (int i = 0; i < 3; ++i) {
                // Each angle is a step from its last release, so that a yaw passing 180° is a small one. Counting turns
                // from the true angles would carry a difference on into every later pose.
                AutoregressiveAxis& axis = channels.angles[i];
                if (const std::optional<double> last = axis.lastRelease())
                    released[i] = *last + foldedStep(released[i] - *last);
                released[i] = axis.release(released[i], weight_, turnScale_, noise_.laplace(turnScale_));
            }
            pose.orientation = toOrientation({released[0], released[1], released[2]});
        }
    }

private:
    using Axes = std::array<AutoregressiveAxis, 3>;
    struct Channels {
        Axes position;
        Axes angles;
    };

    Eigen::Vector3d release(Axes& axes, Eigen::Vector3d values, double scale) {
        for (int i = 0; i < 3; ++i) values[i] = axes[i].release(values[i], weight_, scale, noise_.laplace(scale));
        return values;
    }

    Noise noise_;
    double weight_;
    double scale_;
    double turnScale_;
    bool turns_;
    std::array<Channels, 3> channels_;
};

}  // namespace

double AutoregressiveAxis::estimate(double scale) const {
    const double mean = sum_ / count_;
    const double spread = sumOfSquares_ - sum_ * mean;
    // Σ (Pₜ − μ)(Pₜ₋₁ − μ), in which the first value is zero.
    const double lagged = sumOfLagProducts_ - mean * (2 * sum_ - last_) + (count_ - 1) * mean * mean;
    const double noiseVariance = 2 * scale * scale;
    const double variance = std::max(spread / count_ - noiseVariance, 0.0);
    // 1/n is Huitema and McKean's correction for small samples.
    const double correlation = spread > 0 ? std::clamp(lagged / spread + 1 / count_, -1.0, 1.0) : 0;
    const double gain = correlation * variance / (variance + noiseVariance);
    return origin_ + mean * (1 - gain) + gain * last_;
}

double AutoregressiveAxis::release(double truth, double weight, double scale, double noise) {
    // An opening pose holds the whole truth, and not the share w that the noise is scaled for.
    const double released =
        count_ < openingPoses ? truth + noise / weight : (1 - weight) * estimate(scale) + weight * truth + noise;
    if (count_ == 0) origin_ = released;
    const double value = released - origin_;
    count_ += 1;
    sum_ += value;
    sumOfSquares_ += value * value;
    sumOfLagProducts_ += value * last_;
    last_ = value;
    return released;
}

double perSampleEpsilon(const DisturbSettings& settings) {
    // About 0.1 m of mean offset on the NTHU recordings.
    return settings.epsilon.value_or(12);
}

std::unique_ptr<Mechanism> createAutoregressive(const MechanismStart& start) {
    return std::make_unique<Autoregressive>(start);
}

}  // namespace sightline
