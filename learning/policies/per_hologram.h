#pragma once

#include <algorithm>

#include "learning/policies/output_policy.h"
#include "learning/stage/conflicts.h"

// What the baselines share.
namespace sightline {

/// A policy from `decide(const StagedHologram&, const Surroundings&)`, which returns a Decision.
template <typename Decide>
OutputPolicy perHologram(Decide decide) {
    return [decide](const Stage& stage, std::vector<Decision>& steering) {
        thread_local Surroundings surroundings;
        steering.clear();
        for (std::size_t index = 0; index < stage.holograms.size(); ++index) {
            survey(stage, index, Views::All, surroundings);
            steering.push_back(decide(stage.holograms[index], surroundings));
        }
    };
}

/// Sets out to cover `move` (home angles) in one tick, but changes its velocity only by the share `agility`.
/// While it hides a hazard it also loses the opacity `fade`.
inline Decision steerBy(const StagedHologram& hologram, const Surroundings& surroundings, const Eigen::Vector3f& move,
                        double agility, double fade) {
    const Eigen::Vector3f velocity = hologram.inHomeAngles(hologram.velocity);
    const bool hiding =
        std::ranges::any_of(surroundings.hazards, [](const Conflict& hazard) { return hazard.gap() < 0; });
    return {velocity + static_cast<float>(agility) * (move / tickSeconds - velocity),
            hiding ? -static_cast<float>(fade) : 0};
}

}  // namespace sightline
