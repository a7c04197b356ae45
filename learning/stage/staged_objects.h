#pragma once

#include "learning/stage/stage.h"

// The real things of a stage: where they are, and where each user perceives them.
namespace sightline {

/// Lists the scene's objects, with imported models in parts, and then its users if there are several.
void castObjects(Stage& stage, const Scene& scene);

/// Sets the eyes, the walls, and each view's truth and perceived objects. `stage.seconds` is already the new time,
/// which was `before` on the last call. `elapsed` is the policy's time since then, which runs on while a scene is held
/// still.
void placeObjects(Stage& stage, const Scene& scene, double before, float elapsed);

OrientedBox placeBox(const Pose& pose, const Eigen::AlignedBox3f& bounds, const Eigen::Vector3d& stretch);

void moveTo(MovingFootprint& footprint, const Footprint& next, float elapsed);

}  // namespace sightline
