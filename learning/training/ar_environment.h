#pragma once

#include "learning/policies/observation.h"
#include "learning/ppo/environment.h"
#include "learning/reward/reward.h"
#include "learning/scenarios/scenario.h"

namespace sightline {

inline constexpr TaskShape arTaskShape = {observationSize, actionSize, rewardTermCount};

/// Episodes of `scenario` in which each hologram is an agent. Each threat is added to the share `threatShare` of them.
EnvironmentFactory arEnvironment(const Scenario& scenario, const RewardSettings& reward, Views views,
                                 double threatShare);

}  // namespace sightline
