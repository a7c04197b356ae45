#pragma once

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

/// The gradient of PPO's loss (the paper's Eq. 3, less an entropy bonus, plus the critic's squared error) over a
/// minibatch. It is all that the two learners do differently.
class PpoGradient {
public:
    virtual ~PpoGradient() = default;

    /// `rows` picks the minibatch from the rollout; with memory, it is runs of `PpoSettings::sequence` steps.
    /// Writes `gradient`, laid out like `model`, and adds the minibatch's means to `health`.
    virtual void compute(std::span<const float> model, const Rollout& rollout, std::span<const Row> rows,
                         std::span<float> gradient, PpoHealth& health) = 0;
};

/// Derived by hand, for networks without memory.
std::unique_ptr<PpoGradient> fastGradient(const TaskShape& task, const PpoSettings& settings,
                                          const Progress& progress = {});

/// The one that `settings.learner` chooses.
std::unique_ptr<PpoGradient> makePpoGradient(const TaskShape& task, const PpoSettings& settings,
                                             const Progress& progress = {});

}  // namespace sightline
