#pragma once

#include "scene/visibility/explanations.h"
#include "widgets/viewport/drawing.h"

// What the editor draws on top of a scene.
namespace sightline {

/// The path, with a pole at each of a few waypoints.
void drawPath(Drawing& drawing, const Entity& entity, bool selected);
void drawSelectionBox(Drawing& drawing, const AnyEntity& entity);
/// One for each user who is shown the hologram and has it in view.
void drawHiddenVolumes(Drawing& drawing, const Scene& scene, const Hologram& hologram);

/// A translucent sheet: blue where the hologram is safe, and orange where it hides a hazard.
DrawnModel safetySheet(const SafetyMap& map);

}  // namespace sightline
