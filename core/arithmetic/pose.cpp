#include "core/arithmetic/pose.h"

#include <cmath>

namespace sightline {

Eigen::Isometry3d Pose::worldFromLocal() const {
    Eigen::Isometry3d transform(orientation);
    transform.translation() = position;
    return transform;
}

Eigen::Vector3d Pose::forward() const {
    return orientation * Eigen::Vector3d(0, 0, -1);
}

Eigen::Quaterniond toOrientation(const Angles& angles) {
    return Eigen::AngleAxisd(radians(angles.yaw), Eigen::Vector3d::UnitY()) *
           Eigen::AngleAxisd(radians(angles.pitch), Eigen::Vector3d::UnitX()) *
           Eigen::AngleAxisd(radians(angles.roll), Eigen::Vector3d::UnitZ());
}

Angles toAngles(const Eigen::Quaterniond& orientation) {
    const Eigen::Matrix3d m = orientation.toRotationMatrix();
    const double level = std::hypot(m(1, 0), m(1, 1));
    const double pitch = degrees(std::atan2(-m(1, 2), level));
    // Straight up or down, yaw and roll turn about the same axis; yaw takes all of it.
    if (level < 1e-9) return {degrees(std::atan2(-m(2, 0), m(0, 0))), pitch, 0};
    return {degrees(std::atan2(m(0, 2), m(2, 2))), pitch, degrees(std::atan2(m(1, 0), m(1, 1)))};
}

Angles facing(const Eigen::Vector3d& direction) {
    const double level = std::hypot(direction.x(), direction.z());
    const double yaw = level > 0 ? std::atan2(-direction.x(), -direction.z()) : 0;
    return {degrees(yaw), degrees(std::atan2(direction.y(), level)), 0};
}

Pose lookAt(const Eigen::Vector3d& eye, const Eigen::Vector3d& target) {
    return {eye, toOrientation(facing(target - eye))};
}

Pose interpolate(const Pose& from, const Pose& to, double share) {
    return {from.position + share * (to.position - from.position), from.orientation.slerp(share, to.orientation)};
}

}  // namespace sightline
