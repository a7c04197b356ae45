#pragma once

#include "scene/geometry/camera.h"
#include "scene/render/moment.h"
#include "scene/render/tile.h"

namespace sightline {

/// Adds to a picture of the baked world all that cannot be baked: bodies with their shadows, the world's see-through
/// parts, and haze. A pixel takes the depth of the surface at which half of its light has been accounted for.
void drawBodies(const BakedWorld& world, const Camera& camera, const Moment& moment, RenderTarget& target);

}  // namespace sightline
