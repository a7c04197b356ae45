#pragma once

#include "privacy/compensate/far_side.h"

namespace sightline {

/// Fills the pixels of `view.unseen` that one of the `earlier` frames saw, or the other eye's, unless things have moved
/// there since.
void fillFromEarlierFrames(const FrameWarps& current, std::span<const SourceFrame* const> earlier,
                           std::span<const SourceFrame* const> otherEyes, const Camera& display, CompensatedView& view);

}  // namespace sightline
