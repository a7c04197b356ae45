// Eqs. 5 to 17 of Wang et al., for one hologram. X and Y are display coordinates and Z is depth in metres. Only what is
// on a display counts.
#include <algorithm>

#include "learning/reward/reward.h"

namespace sightline {
namespace {

/// Eqs. 6 and 7.
float distanceXY(const Footprint& first, const Footprint& second) {
    return (first.centre() - second.centre()).abs().sum();
}

float depthOf(const Footprint& footprint) {
    return (footprint.nearest + footprint.farthest) / 2;
}

}  // namespace

RewardTerms paperReward(const Stage& stage, std::size_t index, Views views, float alpha) {
    const StagedHologram& hologram = stage.holograms[index];
    // Eq. 10 as its text means it: changes beyond μ₀ are penalised.
    const float areaChange = std::abs(hologram.steered.scale * hologram.steered.scale - 1);
    RewardTerms terms = {0, -std::max(minOpacity - hologram.steered.opacity, 0.0F),
                         -std::max(areaChange - maxAreaChange, 0.0F), 0, 0};
    for (int user = 0; user < std::ssize(stage.views); ++user) {
        const UserView& view = stage.views[user];
        const Footprint& original = view.requested[index];
        const Footprint& modified = view.steered[index];
        if (!counts(views, hologram, user) || original.within(view.eye).area() <= 0 || modified.empty()) continue;
        const float price = alpha * distanceXY(original, modified);

        // Eq. 5 for the home user, and the same sum as Eq. 13 for each of the others.
        for (const Footprint& object : view.truth) {
            if (object.within(view.eye).area() <= 0) continue;
            terms[user == hologram.home ? 0 : 4] +=
                std::max(depthOf(object) - depthOf(original), 0.0F) * (distanceXY(object, modified) - price);
        }
        // Eq. 12.
        for (std::size_t own = 0; own < stage.holograms.size(); ++own) {
            if (!outranks(stage.holograms[own], hologram, user) || view.steered[own].within(view.eye).area() <= 0)
                continue;
            terms[3] += distanceXY(view.steered[own], modified) - price;
        }
    }
    return terms;
}

}  // namespace sightline
