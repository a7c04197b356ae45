#include "scene/geometry/orbit.h"

namespace sightline {

Camera Orbit::camera(int width, int height) const {
    const Eigen::Quaterniond turn = toOrientation(angles);
    return Camera::withVerticalFov(fovDeg, width, height, {target + turn * Eigen::Vector3d(0, 0, distance), turn});
}

Orbit Orbit::framing(const Eigen::AlignedBox3d& box, double aspect) const {
    if (box.isEmpty()) return *this;
    constexpr double fill = 0.94;
    const double slope = fill * std::tan(radians(fovDeg) / 2);
    Orbit framed = {box.center(), angles, 0.5, fovDeg};
    for (int i = 0; i < 8; ++i) {
        const Eigen::Vector3d corner = box.corner(static_cast<Eigen::AlignedBox3d::CornerType>(i));
        const Eigen::Vector3d local = toOrientation(angles).conjugate() * (corner - framed.target);
        const double needed = local.z() + std::max(std::abs(local.x()) / aspect, std::abs(local.y())) / slope;
        framed.distance = std::max(framed.distance, needed);
    }
    return framed;
}

}  // namespace sightline
