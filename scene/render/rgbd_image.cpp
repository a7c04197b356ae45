#include "scene/render/rgbd_image.h"

#include <opencv2/imgproc.hpp>

namespace sightline {

cv::Mat4b withAlpha(const cv::Mat3b& color) {
    cv::Mat4b result;
    cv::cvtColor(color, result, cv::COLOR_RGB2RGBA);
    return result;
}

cv::Mat3b withoutAlpha(const cv::Mat4b& color) {
    cv::Mat3b result;
    cv::cvtColor(color, result, cv::COLOR_RGBA2RGB);
    return result;
}

}  // namespace sightline
