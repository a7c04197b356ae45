#pragma once

#include "scene/render/tile.h"

namespace sightline {

/// Anti-aliases colours without more rays. Where neighbouring pixels show different faces, it works out where the
/// face's edge passes between them, and mixes them by the area on each side. Depth stays that of the pixel's centre.
void smoothEdges(const BakedWorld& world, const std::vector<PartView>& views, RenderTarget& target);

}  // namespace sightline
