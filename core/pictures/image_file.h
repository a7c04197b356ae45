#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <string>

class QImage;

namespace sightline {

/// Colour pictures are 8-bit sRGB in R, G, B order everywhere. Limit: 256 MB decoded.
cv::Mat3b readColorImage(const std::filesystem::path& path);

/// A 16-bit grey picture, such as a depth map. Any other kind is refused.
cv::Mat1w readGrey16Image(const std::filesystem::path& path);

/// Atomically writes CV_8UC3, CV_8UC1 or CV_16UC1 as PNG.
void writePng(const std::filesystem::path& path, const cv::Mat& image);
void writePng(const std::filesystem::path& path, const QImage& image);
std::string encodePng(const QImage& image);

/// Shares the pixels of CV_8UC3, CV_8UC4 (RGBA), CV_8UC1 or CV_16UC1, and keeps them alive.
QImage toQImage(const cv::Mat& image);
cv::Mat3b toColorMat(const QImage& image);

cv::Mat4b withAlpha(const cv::Mat3b& color);
cv::Mat3b withoutAlpha(const cv::Mat4b& color);

}  // namespace sightline
