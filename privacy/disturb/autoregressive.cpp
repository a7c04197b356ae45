#include "privacy/disturb/autoregressive.h"

#include <algorithm>

#include "privacy/disturb/mechanism.h"
#include "privacy/disturb/noise.h"

namespace sightline {
namespace {

class Autoregressive final : public Mechanism {
public:
    explicit Autoregressive(const MechanismStart& start)
        : random_(start.random),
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
            // Unwrapped, so that a yaw passing 180° is a small step and not a full turn back.
            const Eigen::Vector3d step = Eigen::Vector3d(angles.yaw, angles.pitch, angles.roll) - channels.trueAngles;
            channels.trueAngles += step - 360 * (step / 360).array().round().matrix();
            const Eigen::Vector3d released = release(channels.angles, channels.trueAngles, turnScale_);
            pose.orientation = toOrientation({released[0], released[1], released[2]});
        }
    }

private:
    using Axes = std::array<AutoregressiveAxis, 3>;
    struct Channels {
        Axes position;
        Axes angles;
        Eigen::Vector3d trueAngles = Eigen::Vector3d::Zero();
    };

    Eigen::Vector3d release(Axes& axes, Eigen::Vector3d values, double scale) {
        for (int i = 0; i < 3; ++i)
            values[i] = axes[i].release(values[i], weight_, scale, laplaceNoise(random_, scale));
        return values;
    }

    Random random_;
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
    const double released = (count_ < openingPoses ? truth : (1 - weight) * estimate(scale) + weight * truth) + noise;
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
