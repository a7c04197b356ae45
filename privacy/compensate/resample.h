#pragma once

#include <opencv2/core/mat.hpp>

#include "privacy/compensate/holes.h"
#include "privacy/compensate/pixel_warp.h"

namespace sightline {

/// Colours `runs` of `target` by following each pixel back into `source` at its nearness and reading
/// there with a Catmull-Rom kernel. Pixels with `noNearness` get arbitrary colours. `nearness` comes from
/// `paddedNearness`.
void resampleRuns(const cv::Mat4b& source, const PixelWarp& sourceFromTarget, const cv::Mat1f& nearness,
                  cv::Mat4b& target, std::span<const HoleRun> runs);

/// The same kernel at one place; beyond the picture its edge repeats.
cv::Vec4b resampleAt(const cv::Mat4b& source, float x, float y);

}  // namespace sightline
