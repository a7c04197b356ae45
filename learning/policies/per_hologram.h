#pragma once

#include <algorithm>

#include "learning/policies/baselines.h"
#include "learning/stage/conflicts.h"

// What the baselines share.
namespace sightline {

/// Widens the hazards, and adds those that it does not quite believe in.
inline void takeCare(Surroundings& surroundings, const Caution& caution) {
    const auto seconds = static_cast<float>(caution.lookaheadSeconds);
    std::ranges::copy_if(surroundings.doubtful, std::back_inserter(surroundings.hazards),
                         [&](const Conflict& doubtful) { return doubtful.confidence >= caution.leastConfidence; });
    for (Conflict& hazard : surroundings.hazards) {
        const Conflict then = hazard.after(seconds);
        const Eigen::Array2f low = (hazard.offset - hazard.reach).min(then.offset - then.reach);
        const Eigen::Array2f high = (hazard.offset + hazard.reach).max(then.offset + then.reach);
        hazard.offset = (low + high) / 2;
        hazard.reach = (high - low) / 2 + static_cast<float>(caution.margin) * oneDegree;
    }
    for (Conflict horizon : surroundings.horizons) {
        horizon.reach.y() -= static_cast<float>(caution.horizonSlack) * oneDegree;
        if (horizon.reach.y() > 0) surroundings.hazards.push_back(horizon);
    }
}

/// A policy from `decide(const StagedHologram&, const Surroundings&)`, which returns a Decision.
template <typename Decide>
OutputPolicy perHologram(const Caution& caution, Decide decide) {
    return [caution, decide](const Stage& stage, std::vector<Decision>& steering) {
        thread_local Surroundings surroundings;
        steering.clear();
        for (std::size_t index = 0; index < stage.holograms.size(); ++index) {
            survey(stage, index, Views::All, surroundings);
            takeCare(surroundings, caution);
            steering.push_back(decide(stage.holograms[index], surroundings));
        }
    };
}

/// Sets out to cover `move` (home angles) in one tick, but changes its velocity only by the share `agility`.
/// While it hides a hazard it also loses the opacity `fade`.
inline Decision steerBy(const StagedHologram& hologram, const Surroundings& surroundings, const Eigen::Vector3f& move,
                        double agility, double fade) {
    const Eigen::Vector3f velocity = hologram.inHomeAngles(hologram.velocity);
    return {velocity + static_cast<float>(agility) * (move / tickSeconds - velocity),
            surroundings.hiding ? -static_cast<float>(fade) : 0};
}

}  // namespace sightline
