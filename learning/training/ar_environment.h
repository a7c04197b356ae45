#pragma once

#include "learning/policies/observation.h"
#include "learning/ppo/environment.h"
#include "learning/reward/reward.h"
#include "learning/scenarios/scenario.h"

namespace sightline {

/// The first three are PerceptionKind's. Mixed is typical in two episodes out of three, and otherwise perfect.
enum class TrainingPerception { Perfect, Typical, Recorded, Mixed };

/// A policy that is trained on perfect perception has the 88 inputs, and any other the wary ones too.
inline TaskShape arTaskShape(TrainingPerception perception) {
    return {perception == TrainingPerception::Perfect ? observationSize : waryObservationSize, actionSize,
            rewardTermCount};
}

/// Episodes of a scenario in which each hologram is an agent. It observes what is perceived, and is rewarded by the
/// truth.
struct ArTask {
    Scenario scenario;
    RewardSettings reward = {};
    Views views = Views::All;
    /// Each threat is added to this share of the episodes.
    double threatShare = 0;
    TrainingPerception perception = TrainingPerception::Perfect;
    /// Without one, each episode with imperfect perception draws its own.
    std::optional<double> latency = {};
    /// Inputs that are always 0.
    std::vector<InputGroup> withheld = {};
    /// If above 0, it only ever meets this many scenes, through one sensor. `sliceSeed` picks them.
    int slice = 0;
    std::uint64_t sliceSeed = 0;
};

class ArEnvironment final : public Environment {
public:
    explicit ArEnvironment(std::shared_ptr<const ArTask> task) : task_(std::move(task)) {}

    void reset(std::uint64_t seed) override;
    [[nodiscard]] int agents() const override { return static_cast<int>(stage_.holograms.size()); }
    [[nodiscard]] bool outOfTime() const override { return tick_ >= episode_.ticks; }
    void observe(std::span<float> observations) override;
    void step(std::span<const float> actions, std::span<float> terms) override;

    [[nodiscard]] const Stage& stage() const { return stage_; }
    [[nodiscard]] const Episode& episode() const { return episode_; }
    [[nodiscard]] double seconds() const { return stage_.seconds; }

private:
    std::shared_ptr<const ArTask> task_;
    Episode episode_;
    Stage stage_;
    std::vector<Decision> steering_;
    int tick_ = 0;
};

EnvironmentFactory arEnvironment(ArTask task);

}  // namespace sightline
