#pragma once

#include <filesystem>

#include "scene/render/rgbd_image.h"

namespace sightline {

/// One picture with its depth, and the camera to redraw it for.
struct ViewCase {
    RgbdImage source;
    Camera target;
    /// Of the depth file.
    double metresPerUnit = 1;
};

/// The longest side of a picture that we warp or render.
constexpr int largestPictureSide = 8192;

/// `cameras` is a JSON file with `depth_scale`, `source` and `target`, in OpenCV's convention (see docs/replay.md).
ViewCase readViewCase(const std::filesystem::path& cameras, const std::filesystem::path& color,
                      const std::filesystem::path& depth);

/// The cameras alone, with empty pictures. `metresPerUnit` is what `depth_scale` says.
ViewCase parseViewCase(std::string_view text, const std::filesystem::path& file, double& metresPerUnit);

}  // namespace sightline
