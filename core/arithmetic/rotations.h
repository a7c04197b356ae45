#pragma once

#include <cmath>

#include "core/arithmetic/pose.h"

namespace sightline {

/// The turn about Y that is left of `orientation` once its tilt is taken away.
/// Unlike Euler yaw, it stays steady when someone looks straight up or down.
inline Eigen::Quaterniond headingOf(const Eigen::Quaterniond& orientation) {
    const double length = std::sqrt(orientation.w() * orientation.w() + orientation.y() * orientation.y());
    if (length < 1e-9) return Eigen::Quaterniond::Identity();
    return {orientation.w() / length, 0, orientation.y() / length, 0};
}

/// The same rotation, with the sign that puts it nearer to `reference`.
inline Eigen::Quaterniond signedLike(const Eigen::Quaterniond& rotation,
                                     const Eigen::Quaterniond& reference = Eigen::Quaterniond::Identity()) {
    return rotation.dot(reference) < 0 ? Eigen::Quaterniond(-rotation.coeffs()) : rotation;
}

/// The axis times the angle in radians, which is at most π.
inline Eigen::Vector3d rotationVector(const Eigen::Quaterniond& rotation) {
    const Eigen::AngleAxisd turn(rotation);
    return turn.angle() * turn.axis();
}

inline Eigen::Quaterniond fromRotationVector(const Eigen::Vector3d& vector) {
    const double angle = vector.norm();
    if (angle == 0) return Eigen::Quaterniond::Identity();
    return Eigen::Quaterniond(Eigen::AngleAxisd(angle, vector / angle));
}

}  // namespace sightline
