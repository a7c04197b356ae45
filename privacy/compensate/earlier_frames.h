#pragma once

#include "privacy/compensate/compensator.h"

namespace sightline {

/// Fills the pixels of `view.unseen` that one of the `earlier` frames saw, unless things have moved there since.
void fillFromEarlierFrames(const SourceFrame& current, std::span<const SourceFrame* const> earlier,
                           const Camera& display, CompensatedView& view);

}  // namespace sightline
