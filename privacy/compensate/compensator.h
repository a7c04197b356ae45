#pragma once

#include <span>

#include "privacy/compensate/holes.h"
#include "privacy/compensate/source_frame.h"

namespace sightline {

/// The picture for the true pose, and how it came about.
struct CompensatedView {
    cv::Mat4b color;
    /// 1 / depth, guessed in holes.
    cv::Mat1f nearness;
    /// What the current frame did not see.
    Holes unseen;
    /// The part of `unseen` that no earlier frame saw either.
    Holes guessed;
};

/// Redraws `current` as `display` would have seen it. Holes come from `earlier` frames, of which the first that saw a
/// spot wins, and otherwise from their far side. The result depends on nothing but the arguments.
CompensatedView compensate(const SourceFrame& current, const Camera& display,
                           std::span<const SourceFrame* const> earlier = {});

}  // namespace sightline
