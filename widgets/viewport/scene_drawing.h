#pragma once

#include "learning/perception/perceiver.h"
#include "scene/model/scene.h"
#include "scene/visibility/occlusion.h"
#include "widgets/viewport/drawing.h"

namespace sightline {

struct SceneDrawingOptions {
    bool frustums = true;
    bool labels = true;
    /// From each user through the hologram to the hazard that it hides.
    bool sightLines = true;
    /// Through this user's eyes: their own figure and others' private holograms are left out.
    EntityId viewer = noEntity;
    /// If it has a list for each user: their boxes are drawn beside the true ones, and cover that a miss caused is
    /// marked.
    const std::vector<std::vector<PerceivedBox>>* perceived = nullptr;
};

/// A still AR scene for a Viewport. `views`, if not empty, is its occlusion: hidden hazards are then highlighted.
Drawing drawScene(const Scene& scene, const std::vector<ViewOcclusion>& views = {},
                  const SceneDrawingOptions& options = {});

/// The twelve edges of `box`.
DrawnLine boxLine(const Eigen::Affine3d& placement, const Eigen::AlignedBox3d& box, const QColor& color, double width);

/// Where holograms were before a policy moved them, with a line to where they are in `scene`.
void drawGhosts(Drawing& drawing, const Scene& scene, const std::vector<Hologram>& before);

}  // namespace sightline
