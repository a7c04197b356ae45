#pragma once

#include <array>

#include "learning/stage/conflicts.h"

namespace sightline {

enum class RewardKind { Cover, Paper };

inline constexpr int rewardTermCount = 5;
using RewardTerms = std::array<float, rewardTermCount>;

struct RewardSettings {
    RewardKind kind = RewardKind::Cover;
    /// In the order of `rewardTermNames`. A weight of 0 switches a term off.
    std::array<double, rewardTermCount> coverWeights = {20, 2.4, 7, 2.5, 0.3};
    std::array<double, rewardTermCount> paperWeights = {1, 1, 1, 1, 1};
    /// The paper's price of displacement, which it does not give. Its β, γ and λ are the weights of R2, R3 and R5.
    double alpha = 0.5;

    SettingList describe();
};

/// The paper's τ₀ and μ₀: the least opacity, and the largest relative change of a hologram's area.
inline constexpr float minOpacity = 0.8F;
inline constexpr float maxAreaChange = 0.5F;

const std::array<std::string, rewardTermCount>& rewardTermNames(RewardKind kind);

/// One hologram's weighted share of the reward for the stage as it is now.
RewardTerms rewardTerms(const Stage& stage, std::size_t hologram, Views views, const RewardSettings& settings);

/// Unweighted: minus the cover, crowding, loss of the hologram, displacement and unsteadiness.
RewardTerms coverReward(const Stage& stage, std::size_t hologram, Views views);

/// Unweighted: the paper's R1 to R5.
RewardTerms paperReward(const Stage& stage, std::size_t hologram, Views views, float alpha);

}  // namespace sightline
