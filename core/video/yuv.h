#pragma once

#include <opencv2/core/mat.hpp>

namespace sightline {

/// Ten bits are the fewest from which every 8-bit RGB colour can be recovered exactly.
constexpr int yuvBits = 10;

enum class VideoMatrix { Auto, Bt601, Bt709 };

/// What players assume of a video without a tag: BT.709 for HD, and BT.601 for anything smaller.
inline VideoMatrix usualMatrix(cv::Size size) {
    return size.width >= 1280 || size.height > 576 ? VideoMatrix::Bt709 : VideoMatrix::Bt601;
}

/// Plane 0 (Y), 1 (Cb) or 2 (Cr) of an RGB or RGBA picture, in limited range.
cv::Mat1w toYuvPlane(const cv::Mat& picture, int plane, VideoMatrix matrix = VideoMatrix::Bt601);

}  // namespace sightline
