#pragma once

#include "scene/render/face_bins.h"

namespace sightline {

/// Finds a tile's hits among its listed faces.
void testFaces(std::span<const FaceBins::Entry> faces, cv::Point corner, TileHits& hits);

/// Writes a tile's colours, depths and faces. `view` is the scenery's.
void shadeTile(const BakedWorld& world, const PartView& view, cv::Point corner, const TileHits& hits,
               RenderTarget& target);

}  // namespace sightline
