#include <algorithm>

#include "learning/reward/reward.h"

namespace sightline {
namespace {

/// The share of the smaller of two footprints that the other overlaps.
float overlapShare(const Footprint& onDisplay, const Footprint& other) {
    const float overlap = onDisplay.overlap(other);
    return overlap > 0 ? overlap / std::min(onDisplay.area(), other.area()) : 0;
}

}  // namespace

RewardTerms coverReward(const Stage& stage, std::size_t index, Views views) {
    const StagedHologram& hologram = stage.holograms[index];
    const Eigen::Vector3d place = hologram.boxWith(hologram.requested).centre;
    const float opacity = hologram.steered.opacity;
    float cover = 0;
    float crowding = 0;
    float lost = 0;
    float displacement = 0;
    float viewers = 0;
    for (int user = 0; user < std::ssize(stage.views); ++user) {
        if (!counts(views, hologram, user)) continue;
        const UserView& view = stage.views[user];
        const Footprint shown = view.steered[index].within(view.eye);
        float seen = shown.area();
        for (std::size_t object = 0; seen > 0 && object < stage.objects.size(); ++object) {
            const SeenObject& footprint = view.truth[object];
            if (footprint.empty()) continue;
            if (footprint.hazard && shown.mayHide(footprint)) {
                // Even a graze is costly, since any contact brings in the guard.
                if (const float share = overlapShare(shown, footprint); share > 0) cover += 0.1F + std::sqrt(share);
            } else if (footprint.blocksView && footprint.farthest <= shown.nearest) {
                seen = std::max(seen - shown.overlap(footprint), 1e-9F);
            }
        }
        for (std::size_t other = 0; seen > 0 && other < stage.holograms.size(); ++other) {
            const StagedHologram& rival = stage.holograms[other];
            if (other == index || outranks(hologram, rival, user)) continue;
            const float blame = outranks(rival, hologram, user) ? 1 : 0.2F;
            crowding += blame * rival.steered.opacity * overlapShare(shown, view.steered[other]);
        }

        const float wanted = view.requested[index].within(view.eye).area();
        if (wanted <= 0) continue;
        // A sliver at the edge of a display counts for little, as it does in the measure `kept`.
        const float weight = wanted / view.requested[index].area();
        const Eigen::Vector3f ray = (place - view.eye.position).cast<float>();
        viewers += weight;
        lost += weight * std::max(1 - seen / wanted, 0.0F);
        displacement += weight * ((ray + hologram.displacement()).normalized() - ray.normalized()).norm();
    }
    viewers = std::max(viewers, 1.0F);
    // A move along the line of sight changes no direction, but is not free.
    displacement = displacement / viewers + 0.3F * hologram.inHomeAngles(hologram.displacement()).norm();
    const float jitter = hologram.inHomeAngles(hologram.velocityChange).norm() * static_cast<float>(tickSeconds);
    return {-cover * opacity, -crowding * opacity, -lost / viewers - std::abs(hologram.opacityChange),
            -displacement / (10 * oneDegree), -jitter / oneDegree};
}

}  // namespace sightline
