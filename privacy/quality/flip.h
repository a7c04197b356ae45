#pragma once

#include <opencv2/core/mat.hpp>

namespace sightline {

/// The mean of LDR-FLIP (Andersson et al. 2020) between two RGBA pictures: how different they look to someone who flips
/// between them, from 0 to 1. It assumes the authors' usual observer, who sees 67 pixels to a degree.
double flip(const cv::Mat4b& reference, const cv::Mat4b& picture);

}  // namespace sightline
