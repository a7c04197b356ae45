#include "scene/geometry/camera.h"

#include <cmath>

namespace sightline {

Camera Camera::withVerticalFov(double fovDeg, int width, int height, const Pose& pose) {
    const double focal = 0.5 * height / std::tan(radians(fovDeg) / 2);
    return {width, height, focal, focal, 0.5 * (width - 1), 0.5 * (height - 1), pose};
}

Eigen::Vector3d Camera::worldRay(double x, double y) const {
    return pose.orientation * localRay(x, y);
}

Eigen::Vector3d Camera::project(const Eigen::Vector3d& worldPoint) const {
    const Eigen::Vector3d local = pose.orientation.conjugate() * (worldPoint - pose.position);
    const double depth = -local.z();
    return {cx + fx * local.x() / depth, cy - fy * local.y() / depth, depth};
}

}  // namespace sightline
