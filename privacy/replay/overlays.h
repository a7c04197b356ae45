#pragma once

#include "privacy/replay/replay.h"

namespace sightline {

enum class Overlay { None, Error, Depth, Holes };

/// One eye's view.
/// - Error: the mean difference from the original, from black through red to yellow at `hottestError` levels.
/// - Depth: from red at 1 m or nearer to blue at the sky.
/// - Holes: in the compensated view, blue where an earlier frame filled in and orange where the colour is a guess.
cv::Mat4b withOverlay(const EyeFrame& frame, ReplayView view, Overlay overlay);

constexpr int hottestError = 64;

}  // namespace sightline
