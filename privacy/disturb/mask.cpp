// True poses only choose coarse goals. The released motion is made from those goals and from noise, so how someone
// moves between goals, how they tremble and when tracking fails never reach it.
#include "privacy/disturb/mask.h"

#include "privacy/disturb/mask_hand.h"
#include "privacy/disturb/mask_head.h"

namespace sightline {
namespace {

constexpr double headLimitMetres = 0.32;
constexpr double headLimitDegrees = 22;

/// The one place where a true pose shapes a released one: a head that is too far behind is drawn up to the limit.
void keepWithin(const HeadErrorLimit& limit, const Pose& truth, Pose& shown) {
    const Eigen::Vector3d offset = shown.position - truth.position;
    if (offset.norm() > limit.metres) shown.position = truth.position + limit.metres * offset.normalized();
    if (std::abs(truth.orientation.dot(shown.orientation)) >= std::cos(radians(limit.degrees) / 2)) return;
    const Eigen::Vector3d turn = rotationVector(truth.orientation.conjugate() * shown.orientation);
    shown.orientation = truth.orientation * fromRotationVector(radians(limit.degrees) * turn.normalized());
}

std::array<HandMask, 2> makeHandMasks(const MechanismStart& start, const Temper& temper, Noise& noise) {
    const PoseOffset shared = drawSharedHandDecoy(noise);
    return {HandMask(start, LeftHand, shared, temper, noise), HandMask(start, RightHand, shared, temper, noise)};
}

class Mask final : public Mechanism {
public:
    explicit Mask(const MechanismStart& start)
        : noise_(start.noise),
          temper_(noise_),
          limit_(maskHeadErrorLimit(start.settings.strength)),
          keepsGaps_(start.settings.keepGaps),
          shown_(start.devices),
          head_(start, temper_, noise_),
          hands_(makeHandMasks(start, temper_, noise_)) {}

    void disturb(Sample& sample) override {
        const double seconds = std::max(sample.time - lastTime_.value_or(sample.time), 0.0);
        lastTime_ = sample.time;
        bits_.setTime(sample.time);
        const std::array<std::optional<Pose>, 3> truth = sample.poses;

        if (truth[Head]) head_.aimAt(*truth[Head], seconds, bits_);
        sample.poses[Head] = head_.move(seconds, noise_);
        if (truth[Head]) keepWithin(limit_, *truth[Head], *sample.poses[Head]);
        const Pose body = head_.body();
        for (const Device hand : bothHands) {
            shown_[hand] = shown_[hand] || truth[hand];
            if (!shown_[hand]) continue;
            HandMask& mask = hands_[hand - LeftHand];
            if (truth[hand]) mask.aimAt(*truth[hand], body, seconds, bits_);
            sample.poses[hand] = mask.move(body, truth[hand].has_value(), seconds, noise_);
        }
        for (const Device device : allDevices) {
            if (keepsGaps_ && !truth[device]) sample.poses[device].reset();
        }
    }

    [[nodiscard]] std::optional<double> goalBits() const override { return bits_.total(); }

private:
    Noise noise_;
    Temper temper_;
    HeadErrorLimit limit_;
    bool keepsGaps_;
    DeviceSet shown_;
    HeadMask head_;
    std::array<HandMask, 2> hands_;
    GoalBits bits_;
    std::optional<double> lastTime_;
};

}  // namespace

HeadErrorLimit maskHeadErrorLimit(double strength) {
    return {strength * headLimitMetres, strength * headLimitDegrees};
}

std::unique_ptr<Mechanism> createMask(const MechanismStart& start) {
    return std::make_unique<Mask>(start);
}

}  // namespace sightline
