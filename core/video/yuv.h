#pragma once

#include <opencv2/core/mat.hpp>

namespace sightline {

/// Ten bits are the fewest from which every 8-bit RGB colour can be recovered exactly.
constexpr int yuvBits = 10;

/// Plane 0 (Y), 1 (Cb) or 2 (Cr) of an RGB or RGBA picture: BT.601 in limited range, which players assume of Y4M.
cv::Mat1w toYuvPlane(const cv::Mat& picture, int plane);

}  // namespace sightline
