#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace sightline {

/// How much of each pixel bold, centred lines of plain UTF-8 text cover. They are `pixelSize` high and wrapped at
/// `width`, and the result is just large enough for them, so a long word makes it wider. It needs no display.
cv::Mat1b lettering(const std::string& text, int pixelSize, int width);

/// Paints `ink` through `cover`, centred in `area` and cut to it.
void stamp(cv::Mat area, const cv::Mat1b& cover, const cv::Vec3b& ink);

}  // namespace sightline
