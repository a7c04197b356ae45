#include "learning/policies/guard.h"

#include <algorithm>

#include "learning/reward/reward.h"
#include "scene/visibility/occlusion.h"

namespace sightline {
namespace {

constexpr float guardScaleRate = 0.5F;
constexpr float sizeHoldSeconds = 0.5F;
constexpr float fadeInSeconds = 0.2F;
/// How often a hidden hologram looks for a place to come back to.
constexpr float retrySeconds = 0.5F;
/// So that holds of whole ticks do not last one more by rounding.
constexpr float holdTolerance = 1e-4F;
constexpr std::array dodgeSteps = {0.3F * oneDegree, oneDegree,     2 * oneDegree,
                                   4 * oneDegree,    7 * oneDegree, 10 * oneDegree};
constexpr float nudgeReach = dodgeSteps[2];
constexpr float dodgeReturnSpeed = 10 * oneDegree;
/// The least share of its footprint that a hazard is taken to fill.
constexpr float hazardFill = 0.5F;

/// Calls `matters(shown, hazard)` with the parts on a display of each believed hazard that `look` overlaps, until it
/// returns true.
template <typename Test>
bool anyContact(const Stage& stage, std::size_t index, const Look& look, const Test& matters) {
    const StagedHologram& hologram = stage.holograms[index];
    const bool changed = look.scale != hologram.steered.scale || look.offset != hologram.steered.offset;
    for (int user = 0; user < std::ssize(stage.views); ++user) {
        if (!hologram.isShownTo(user)) continue;
        const UserView& view = stage.views[user];
        const Footprint shown =
            (changed ? project(view.eye, hologram.boxWith(look)) : view.steered[index]).within(view.eye);
        if (shown.area() <= 0) continue;
        for (const SeenObject& seen : view.objects) {
            if (shown.overlap(seen) > 0 && shown.mayHide(seen) && seen.isBelievedHazard() &&
                matters(shown, seen.within(view.eye)))
                return true;
        }
    }
    return false;
}

bool touchesHazard(const Stage& stage, std::size_t index, const Look& look) {
    return anyContact(stage, index, look, [](const Footprint&, const Footprint&) { return true; });
}

/// Whether its home user still has most of what they were to see of it on their display.
bool staysInView(const Stage& stage, std::size_t index, const Look& look) {
    const StagedHologram& hologram = stage.holograms[index];
    if (hologram.home < 0) return true;
    const Eye& eye = stage.views[hologram.home].eye;
    const auto shareInView = [&](const Footprint& footprint) {
        return footprint.within(eye).area() / std::max(footprint.area(), 1e-9F);
    };
    return shareInView(project(eye, hologram.boxWith(look))) >=
           0.75F * shareInView(stage.views[hologram.home].requested[index]);
}

}  // namespace

void Guard::limitSize(Memory& memory, Look& look, float seconds) {
    // With a limit on the rate alone, a flashing hologram would still throb.
    memory.shrinkingFor = memory.wantedScale < memory.scale ? memory.shrinkingFor + seconds : 0;
    const float shrinkage = guardScaleRate * std::clamp(memory.shrinkingFor - sizeHoldSeconds, 0.0F, seconds);
    memory.scale = std::clamp(memory.wantedScale, memory.scale - shrinkage, memory.scale + guardScaleRate * seconds);
    memory.wantedScale = std::clamp(look.scale, std::sqrt(1 - maxAreaChange), std::sqrt(1 + maxAreaChange));
    look.scale = memory.scale;
}

/// Vanishing is more disturbing than a step aside. Returns whether it is clear.
bool Guard::dodge(const Stage& stage, std::size_t index, Dodge& held, Look& look, float seconds, float farthest) {
    const StagedHologram& hologram = stage.holograms[index];
    const Eigen::Vector3f displacement = hologram.displacement();
    const auto take = [&](const Dodge& dodge) {
        Look moved = look;
        if (!dodge.move.isZero() || dodge.pull < 1) {
            const Eigen::Vector3f aside = displacement + hologram.worldFromHome * dodge.move;
            moved.scale *= dodge.pull;
            moved.offset =
                hologram.requested.offset +
                allowedDisplacement(stage, hologram,
                                    dodge.pull * aside - (1 - dodge.pull) * hologram.worldFromHome.col(2), moved.scale);
        }
        if (touchesHazard(stage, index, moved) || (dodge.move.norm() > nudgeReach && !staysInView(stage, index, moved)))
            return false;
        held = dodge;
        look = moved;
        return true;
    };
    const auto searchAround = [&](const Eigen::Vector3f& centre, float pull) {
        for (const float step : dodgeSteps) {
            for (const int direction : {2, 0, 1, 3}) {
                if (step <= farthest && take({centre + homeDirection(direction) * step, pull})) return true;
            }
        }
        return false;
    };

    const Dodge before = held;
    const float length = before.move.norm();
    const float remaining = length > 0 ? std::max(1 - dodgeReturnSpeed * seconds / length, 0.0F) : 0;
    if (take({before.move * remaining, std::min(before.pull + guardScaleRate * seconds, 1.0F)})) return true;
    if ((length > 0 || before.pull < 1) && (take(before) || take({}))) return true;
    if (searchAround(before.move, before.pull)) return true;
    if (farthest <= nudgeReach) return false;

    // The policy, or dodging, may have led it into a corner.
    const Eigen::Vector3f back = -hologram.inHomeAngles(displacement);
    if ((back - before.move).norm() > dodgeSteps[3] && searchAround(back, before.pull)) return true;
    const float closest = std::sqrt(1 - maxAreaChange) / look.scale;
    return !stage.walls.empty() && closest < before.pull &&
           (searchAround(before.move, closest) || searchAround(back, closest));
}

/// Returns whether `look` has become an outline.
bool Guard::outline(const Stage& stage, std::size_t index, Memory& memory, Look& look, float seconds) {
    const StagedHologram& hologram = stage.holograms[index];
    if (hologram.outlineInk == 0 || hologram.requested.opacity < minOpacity / 2) return false;
    if (memory.outlinedFor <= 0) {
        Dodge trialDodge = memory.dodge;
        Look trial = look;
        if (staysInView(stage, index, look) && dodge(stage, index, trialDodge, trial, seconds, nudgeReach))
            return false;
    }
    const Look outlined = {hologram.requested.offset, 1, std::max(hologram.requested.opacity, minOpacity), true};
    bool inTheWay = false;
    const bool hidesTooMuch = anyContact(stage, index, outlined, [&](const Footprint& shown, const Footprint& hazard) {
        inTheWay = true;
        return hologram.outlineInk * shown.overlap(hazard) > noticeableCover * hazardFill * hazard.area();
    });
    memory.outlinedFor = hidesTooMuch ? 0 : inTheWay ? blinkSeconds : memory.outlinedFor - seconds;
    if (memory.outlinedFor <= 0) return false;
    look = outlined;
    return true;
}

std::vector<Look> Guard::check(const Stage& stage, double elapsed) {
    const auto seconds = static_cast<float>(elapsed);
    std::vector<Look> looks;
    looks.reserve(stage.holograms.size());
    for (std::size_t index = 0; index < stage.holograms.size(); ++index) {
        stage.progress.throwIfCancelled();
        Memory& memory = memories_[stage.holograms[index].id];
        Look look = stage.holograms[index].steered;
        // Every comparison with NaN is false, so such a look would seem to touch nothing.
        const bool sound = look.offset.allFinite() && std::isfinite(look.scale) && std::isfinite(look.opacity);
        if (!sound) look = {.opacity = 0};
        if (sound && stage.holograms[index].outlineInk > 0)
            look.opacity = std::max(look.opacity, stage.holograms[index].requested.opacity);
        limitSize(memory, look, seconds);

        memory.hiddenFor -= seconds;
        const bool held = memory.hiddenFor > holdTolerance;
        const bool shown =
            sound && !held &&
            (outline(stage, index, memory, look, seconds) ||
             (look.opacity >= minOpacity / 2 && dodge(stage, index, memory.dodge, look, seconds, dodgeSteps.back())));
        if (!shown && !held) {
            memory.hiddenFor = memory.wasShown ? blinkSeconds : retrySeconds;
            memory.dodge = {};
        }
        memory.wasShown = shown;
        memory.presence = shown ? std::min(memory.presence + seconds / fadeInSeconds, 1.0F) : 0;
        look.opacity = std::max(look.opacity, minOpacity) * memory.presence;
        looks.push_back(look);
    }
    return looks;
}

}  // namespace sightline
