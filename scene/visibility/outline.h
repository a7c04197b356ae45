#pragma once

#include "scene/visibility/solid.h"

namespace sightline {

/// A point of the plane one metre ahead, as which scan line it is on (x) and how far along it (y). The lines are
/// slanted so that they cross upright and level edges, and the slivers between those, instead of running beside them.
inline Eigen::Vector2d scanFromPlane(const Eigen::Vector2d& point) {
    return {0.6 * point.x() + 0.8 * point.y(), 0.6 * point.y() - 0.8 * point.x()};
}

inline Eigen::Vector2d planeFromScan(const Eigen::Vector2d& point) {
    return {0.6 * point.x() - 0.8 * point.y(), 0.6 * point.y() + 0.8 * point.x()};
}

/// A solid as an eye sees it, on that plane. The ray through a point meets the solid exactly where these segments wind
/// around the point, so all the rays of a scan line are answered by where it crosses them.
struct Outline {
    /// In scan coordinates, with rising x.
    struct Segment {
        Eigen::Vector2d from;
        double endX;
        double slope;
        int turns;
    };
    std::vector<Segment> segments;
    Eigen::AlignedBox2d bounds;
    Eigen::AlignedBox2d scanBounds;
};

/// Leaves out what is behind the eye, and what is on the negative side of `ground` (a plane in the eye's frame).
Outline outlineOf(const Solid& solid, const Eigen::Affine3d& eyeFromModel, const Eigen::Vector4d& ground);

Outline rectangleOutline(const Eigen::AlignedBox2d& rectangle);

}  // namespace sightline
