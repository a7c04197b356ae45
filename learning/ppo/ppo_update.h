#pragma once

#include "learning/network/backprop.h"
#include "learning/ppo/rollout.h"

namespace sightline {

/// Means over the steps that an update learned from.
struct PpoHealth {
    double policyLoss = 0;
    double valueLoss = 0;
    double kl = 0;
    double clipFraction = 0;
    double entropy = 0;
};

struct AdamState {
    std::vector<float> mean;
    std::vector<float> meanSquare;
    std::uint64_t steps = 0;
};

/// The gradient of PPO's loss (the paper's Eq. 3, less an entropy bonus, plus the critic's squared error) over
/// minibatches.
class PpoGradient {
public:
    /// `model` must stay where it is.
    PpoGradient(const TaskShape& task, const PpoSettings& settings, std::span<float> model);

    /// `rows` picks one batch of steps from the rollout. Adds the batch's means to `health`.
    std::span<const float> compute(const Rollout& rollout, std::span<const std::size_t> rows, PpoHealth& health);

private:
    void actorPass(const Rollout& rollout, std::span<const std::size_t> rows, PpoHealth& health);
    void criticPass(const Rollout& rollout, std::span<const std::size_t> rows, PpoHealth& health);

    TaskShape task_;
    PpoSettings settings_;
    ActorCritic layout_;
    std::span<float> model_;
    std::vector<float> gradient_;
    std::vector<float> inputs_;
    std::vector<float> outputGradient_;
    std::unique_ptr<Backprop> actor_;
    std::unique_ptr<Backprop> critic_;
};

/// Normalises the rollout's advantages, then takes Adam steps over shuffled minibatches for the set number of epochs.
PpoHealth ppoUpdate(const TaskShape& task, const PpoSettings& settings, Rollout& rollout, Random& random,
                    std::span<float> model, AdamState& adam);

}  // namespace sightline
