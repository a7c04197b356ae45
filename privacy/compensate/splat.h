#pragma once

#include "privacy/compensate/pixel_warp.h"
#include "privacy/compensate/source_frame.h"

namespace sightline {

constexpr int wantedCellSide = 4;

/// Draws the nearness of every source pixel over its footprint in rows [firstRow, endRow) of `target`; the nearest
/// wins. The footprints of a connected surface touch whatever the magnification, so it has no cracks.
/// `wanted`, if given, is the integral image of a mask of cells. Only those are sure to be drawn.
void splatNearness(const SourceFrame& source, const PixelWarp& targetFromSource, cv::Mat1f& target, int firstRow,
                   int endRow, const cv::Mat1i& wanted = {});

}  // namespace sightline
