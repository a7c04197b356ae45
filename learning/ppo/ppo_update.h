#pragma once

#include "learning/ppo/ppo_gradient.h"

namespace sightline {

struct AdamState {
    std::vector<float> mean;
    std::vector<float> meanSquare;
    std::uint64_t steps = 0;
};

/// Normalises the rollout's advantages, then takes Adam steps over shuffled minibatches for the set number of epochs.
PpoHealth ppoUpdate(const TaskShape& task, const PpoSettings& settings, Rollout& rollout, Random& random,
                    std::span<float> model, AdamState& adam, const Progress& progress = {});

}  // namespace sightline
