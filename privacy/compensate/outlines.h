#pragma once

#include <opencv2/core/mat.hpp>

namespace sightline {

/// Takes the stair steps out of the depth edges that the warp made, by a 3 x 3 blur of the pixels beside them.
/// The edges of `nearness` must have been repeated.
void softenOutlines(const cv::Mat1f& nearness, float visibleStep, cv::Mat4b& color);

}  // namespace sightline
