#pragma once

#include <unordered_map>

#include "learning/stage/stage.h"

namespace sightline {

/// Nothing that the guard shows vanishes twice within this time.
inline constexpr float blinkSeconds = 2;

/// The last check before the display, whatever the policy did. It runs on every frame, between ticks too, and knows
/// only what is perceived.
/// - A hologram whose footprint touches a hazard's on any display dodges by up to 10° at a time. Otherwise it vanishes
/// at once, for
///   at least `blinkSeconds`. Footprints hold the whole shape, so nothing shown filled hides a perceived hazard.
/// - A message that must stay readable is never faded. One that 2° would not clear, becomes an outline in its requested
/// place, as long
///   as its strokes hide no noticeable part of any hazard.
/// - A look that is not made of numbers is not shown.
/// - Opacity below the paper's τ₀ is raised to it, or, below half of it, taken to 0.
/// - Area stays within the paper's μ₀ of the hologram's own, and size changes by at most 50% a second. It
///   shrinks only after asking to for half a second, so a flashing hologram comes to rest.
class Guard {
public:
    /// The looks to show, `elapsed` seconds after the last call.
    std::vector<Look> check(const Stage& stage, double elapsed);

private:
    struct Dodge {
        /// In home angles, on top of the policy's displacement.
        Eigen::Vector3f move = Eigen::Vector3f::Zero();
        /// Below 1 it is that much closer and smaller, which looks the same and gains room under a ceiling.
        float pull = 1;
    };

    struct Memory {
        float scale = 1;
        /// As of the last call. Heading for a newer wish would make the size jump on a tick.
        float wantedScale = 1;
        /// For how many seconds it has asked to be smaller.
        float shrinkingFor = 0;
        /// 0 on contact, rising to 1.
        float presence = 1;
        Dodge dodge;
        bool wasShown = false;
        /// For how much longer it stays hidden, or an outline, whatever happens.
        float hiddenFor = 0;
        float outlinedFor = 0;
    };

    static void limitSize(Memory& memory, Look& look, float seconds);
    static bool outline(const Stage& stage, std::size_t index, Memory& memory, Look& look, float seconds);
    static bool dodge(const Stage& stage, std::size_t index, Dodge& held, Look& look, float seconds, float farthest);
    std::unordered_map<EntityId, Memory> memories_;
};

}  // namespace sightline
