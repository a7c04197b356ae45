#pragma once

#include <opencv2/core/mat.hpp>

#include "scene/geometry/camera.h"

namespace sightline {

/// What a camera saw. Both pictures have the camera's size.
struct RgbdImage {
    Camera camera;
    /// R, G, B and an opaque alpha, which lets vector code move a pixel as one word.
    cv::Mat4b color;
    /// Metres along the optical axis. The sky is infinite; 0 and NaN are unknown.
    cv::Mat1f depth;
};

}  // namespace sightline
