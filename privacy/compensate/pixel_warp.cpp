#include "privacy/compensate/pixel_warp.h"

#include <cmath>

#include "scene/geometry/camera.h"

namespace sightline {
namespace {

/// Takes a point in the camera's frame to (x, y, 1) times its depth.
Eigen::Matrix3d pixelFromLocal(const Camera& camera) {
    Eigen::Matrix3d matrix;
    matrix << camera.fx, 0, -camera.cx, 0, -camera.fy, -camera.cy, 0, 0, -1;
    return matrix;
}

}  // namespace

float PixelWarp::visibleStep(int width, int height) const {
    const auto [sideways, upwards] = parallaxAt(width / 2.0F, height / 2.0F);
    const float outwards = std::abs(rows[2][3]) * width / 4;
    return 1 / (std::hypot(sideways, upwards) + outwards + 1e-6F);
}

PixelWarp warpBetween(const Camera& to, const Camera& from) {
    const Eigen::Isometry3d toFromFrom = to.pose.worldFromLocal().inverse() * from.pose.worldFromLocal();
    const Eigen::Matrix3d turn = pixelFromLocal(to) * toFromFrom.linear() * pixelFromLocal(from).inverse();
    const Eigen::Vector3d parallax = pixelFromLocal(to) * toFromFrom.translation();
    PixelWarp warp;
    for (int row = 0; row < 3; ++row) {
        warp.rows[row] = {float(turn(row, 0)), float(turn(row, 1)), float(turn(row, 2)), float(parallax[row])};
    }
    return warp;
}

}  // namespace sightline
