#pragma once

#include <optional>

#include "core/arithmetic/pose.h"
#include "scene/render/body.h"

namespace sightline {

/// All that may differ between two pictures of a world, apart from the camera.
struct Moment {
    /// Places the world's movers. Empty leaves them out.
    std::optional<double> seconds = 0;
    /// For each of the world's `carried` models, where it is. Those with no place are left out.
    std::vector<std::optional<Pose>> carried = {};
    std::vector<DrawnBody> bodies = {};
    /// Above 0, the parts of hazards that holograms hide get stripes this many pixels wide.
    int warningStripes = 0;
};

}  // namespace sightline
