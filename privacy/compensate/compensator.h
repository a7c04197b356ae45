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
    /// What the current frame did not see, nor the other eye's.
    Holes unseen;
    /// The part of `unseen` that no earlier frame saw either.
    Holes guessed;
};

/// In a headset, what the app has drawn for the other eye.
struct OtherEye {
    const SourceFrame* current = nullptr;
    std::span<const SourceFrame* const> earlier = {};
};

/// Redraws `current` as `display` would have seen it. Holes come from the other eye, then from `earlier` frames, of
/// which the first that saw a spot wins, and otherwise from their far side. The result depends on nothing but the
/// arguments.
CompensatedView compensate(const SourceFrame& current, const Camera& display,
                           std::span<const SourceFrame* const> earlier = {}, const OtherEye& other = {});

}  // namespace sightline
