#pragma once

#include "privacy/compensate/far_side.h"

namespace sightline {

/// Fills the pixels of `view.unseen` that the other eye's frame saw.
void fillFromOtherEye(const FrameWarps& other, CompensatedView& view);

}  // namespace sightline
