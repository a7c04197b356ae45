#pragma once

#include <unordered_map>

#include "learning/stage/stage.h"

namespace sightline {

/// The last check before the display, whatever the policy did. It runs on every frame, between ticks too.
/// - A hologram whose footprint touches a hazard's on any display is nudged clear if 2° is enough. Otherwise it
///   vanishes at once, and fades back in when it is clear. Footprints hold the whole shape, so nothing shown hides a
///   hazard.
/// - Opacity below the paper's τ₀ is raised to it, or, below half of it, taken to 0.
/// - Area stays within the paper's μ₀ of the hologram's own, and size changes by at most 50% a second. It
///   shrinks only after asking to for half a second, so a flashing hologram comes to rest.
class Guard {
public:
    /// The looks to show, `elapsed` seconds after the last call.
    std::vector<Look> check(const Stage& stage, double elapsed);

private:
    struct Memory {
        float scale = 1;
        /// As of the last call. Heading for a newer wish would make the size jump on a tick.
        float wantedScale = 1;
        /// For how many seconds it has asked to be smaller.
        float shrinkingFor = 0;
        /// 0 on contact, rising to 1.
        float presence = 1;
    };
    std::unordered_map<EntityId, Memory> memories_;
};

}  // namespace sightline
