#pragma once

#include "scene/model/scene.h"
#include "study/design/design.h"

namespace sightline::study {

/// What a hazard trial shows.
struct HazardScene {
    Scene scene;
    /// noEntity in a trial without a hazard.
    EntityId hazard = noEntity;
    /// The hologram that shows the number.
    EntityId panel = noEntity;
};

/// A project plays as it was made. In a built-in episode the traffic gives way to two large parked cars, and in a trial
/// with a hazard a pedestrian steps out from behind one, towards where a hologram was requested. The cars stand alike
/// with and without one, and nothing depends on the policy.
HazardScene hazardSceneOf(Scene scene, std::size_t user, const Design& design, const Excerpt& excerpt);

struct HazardSight {
    /// Without holograms.
    bool inSight = false;
    double cover = 0;
};

/// From rays. In sight means that a fifth of it, or more, is in the field of view and behind nothing real.
HazardSight sightOfHazard(const Scene& still, std::size_t user, EntityId hazard);

}  // namespace sightline::study
