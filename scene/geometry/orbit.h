#pragma once

#include "scene/geometry/camera.h"

namespace sightline {

/// A camera that circles a target.
struct Orbit {
    Eigen::Vector3d target = Eigen::Vector3d::Zero();
    Angles angles = {28, -30, 0};
    double distance = 12;
    /// Vertical. A few degrees give a nearly parallel view.
    double fovDeg = 40;

    [[nodiscard]] Camera camera(int width, int height) const;
    /// Looks the same way, at all of `box`. `aspect` is width over height.
    [[nodiscard]] Orbit framing(const Eigen::AlignedBox3d& box, double aspect) const;

    bool operator==(const Orbit&) const = default;
};

}  // namespace sightline
