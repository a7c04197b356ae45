#pragma once

#include "privacy/compensate/far_side.h"

namespace sightline {

/// Fills the pixels of `view.guessed` that lie beyond the frame's edges with its EdgeForecasts, at the depth of the
/// edge.
void fillBeyondEdges(const FrameWarps& warps, CompensatedView& view);

}  // namespace sightline
