#include "learning/policies/guard.h"

#include <algorithm>

#include "learning/reward/reward.h"

namespace sightline {
namespace {

constexpr float guardScaleRate = 0.5F;
constexpr float sizeHoldSeconds = 0.5F;
constexpr float fadeInSeconds = 0.2F;

bool touchesHazard(const Stage& stage, std::size_t index, const Look& look) {
    const StagedHologram& hologram = stage.holograms[index];
    for (int user = 0; user < std::ssize(stage.views); ++user) {
        if (!hologram.isShownTo(user)) continue;
        const UserView& view = stage.views[user];
        const bool changed = look.scale != hologram.steered.scale || look.offset != hologram.steered.offset;
        const Footprint shown =
            (changed ? project(view.eye, hologram.boxWith(look)) : view.steered[index]).within(view.eye);
        if (shown.area() <= 0) continue;
        for (std::size_t object = 0; object < stage.objects.size(); ++object) {
            const Footprint& footprint = view.objects[object];
            if (stage.objects[object].hazard && shown.overlap(footprint) > 0 && shown.mayHide(footprint)) return true;
        }
    }
    return false;
}

/// Most contacts are grazes, for which vanishing would be more disturbing than a small step. Returns whether it is
/// clear.
bool nudgeClear(const Stage& stage, std::size_t index, Look& look) {
    if (!touchesHazard(stage, index, look)) return true;
    for (const float step : {0.3F * oneDegree, oneDegree, 2 * oneDegree}) {
        for (const int direction : {2, 0, 1, 3}) {
            Look nudged = look;
            nudged.offset += stage.holograms[index].worldFromHome * homeDirection(direction) * step;
            if (touchesHazard(stage, index, nudged)) continue;
            look = nudged;
            return true;
        }
    }
    return false;
}

}  // namespace

std::vector<Look> Guard::check(const Stage& stage, double elapsed) {
    const auto seconds = static_cast<float>(elapsed);
    std::vector<Look> looks;
    looks.reserve(stage.holograms.size());
    for (std::size_t index = 0; index < stage.holograms.size(); ++index) {
        Memory& memory = memories_[stage.holograms[index].id];
        Look look = stage.holograms[index].steered;
        // With a limit on the rate alone, a flashing hologram would still throb.
        memory.shrinkingFor = memory.wantedScale < memory.scale ? memory.shrinkingFor + seconds : 0;
        const float shrinkage = guardScaleRate * std::clamp(memory.shrinkingFor - sizeHoldSeconds, 0.0F, seconds);
        memory.scale =
            std::clamp(memory.wantedScale, memory.scale - shrinkage, memory.scale + guardScaleRate * seconds);
        memory.wantedScale = std::clamp(look.scale, std::sqrt(1 - maxAreaChange), std::sqrt(1 + maxAreaChange));
        look.scale = memory.scale;
        memory.presence =
            nudgeClear(stage, index, look) ? std::min(memory.presence + seconds / fadeInSeconds, 1.0F) : 0;
        look.opacity = look.opacity < minOpacity / 2 ? 0 : std::max(look.opacity, minOpacity) * memory.presence;
        looks.push_back(look);
    }
    return looks;
}

}  // namespace sightline
