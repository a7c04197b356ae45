#pragma once

#include <Eigen/Geometry>
#include <numbers>

// Metres and seconds; right-handed with Y up. A head, a camera or an object faces its own −Z, with +X to its right.
namespace sightline {

constexpr double radians(double degrees) {
    return degrees * (std::numbers::pi / 180);
}
constexpr double degrees(double radians) {
    return radians * (180 / std::numbers::pi);
}

struct Pose {
    Eigen::Vector3d position = Eigen::Vector3d::Zero();
    Eigen::Quaterniond orientation = Eigen::Quaterniond::Identity();

    [[nodiscard]] Eigen::Isometry3d worldFromLocal() const;
    [[nodiscard]] Eigen::Vector3d forward() const;
};

/// In degrees. Yaw turns left about Y, then pitch looks up about X, then roll leans left about Z.
struct Angles {
    double yaw = 0;
    double pitch = 0;
    double roll = 0;

    bool operator==(const Angles&) const = default;
};

Eigen::Quaterniond toOrientation(const Angles& angles);
Angles toAngles(const Eigen::Quaterniond& orientation);

/// The upright angles that face along `direction`.
Angles facing(const Eigen::Vector3d& direction);

Pose lookAt(const Eigen::Vector3d& eye, const Eigen::Vector3d& target);

/// Turns by the shorter way. `share` is 0 at `from` and 1 at `to`.
Pose interpolate(const Pose& from, const Pose& to, double share);

}  // namespace sightline
