#include "learning/stage/footprint.h"

namespace sightline {
namespace {

constexpr float nearPlane = 1e-3F;
constexpr float borderWidth = 0.35F;

using Corners = Eigen::Array<float, 8, 1>;

Corners cornersAlong(float centre, const Eigen::RowVector3f& halfAxes) {
    const Eigen::Array4f face =
        centre + halfAxes.x() * Eigen::Array4f(-1, 1, -1, 1) + halfAxes.y() * Eigen::Array4f(-1, -1, 1, 1);
    Corners corners;
    corners.head<4>() = face - halfAxes.z();
    corners.tail<4>() = face + halfAxes.z();
    return corners;
}

/// For a box that reaches behind the eye: its corners in front, and the points where its edges cross the near plane.
Eigen::AlignedBox2f clippedBounds(const Corners& x, const Corners& y, const Corners& z) {
    Eigen::AlignedBox2f bounds;
    for (int corner = 0; corner < 8; ++corner) {
        if (z[corner] < nearPlane) continue;
        const Eigen::Vector2f front(x[corner], y[corner]);
        bounds.extend(front / z[corner]);
        for (const int other : {corner ^ 1, corner ^ 2, corner ^ 4}) {
            if (z[other] >= nearPlane) continue;
            const float share = (z[corner] - nearPlane) / (z[corner] - z[other]);
            bounds.extend((front + share * (Eigen::Vector2f(x[other], y[other]) - front)) / nearPlane);
        }
    }
    return bounds;
}

}  // namespace

Footprint project(const Eye& eye, const OrientedBox& box) {
    const Eigen::Vector3f centre = eye.toView(box.centre);
    const Eigen::Matrix3f halfAxes = eye.viewFromWorld * box.halfAxes;
    const float halfDepth = halfAxes.row(2).cwiseAbs().sum();
    Footprint footprint{.nearest = centre.z() - halfDepth, .farthest = centre.z() + halfDepth};
    if (footprint.farthest < nearPlane) return {};

    const Corners x = cornersAlong(centre.x(), halfAxes.row(0));
    const Corners y = cornersAlong(centre.y(), halfAxes.row(1));
    const Corners z = cornersAlong(centre.z(), halfAxes.row(2));
    if (footprint.nearest > nearPlane) {
        const Corners displayX = x / z;
        const Corners displayY = y / z;
        footprint.low = {displayX.minCoeff(), displayY.minCoeff()};
        footprint.high = {displayX.maxCoeff(), displayY.maxCoeff()};
    } else {
        const Eigen::AlignedBox2f bounds = clippedBounds(x, y, z);
        footprint.low = bounds.min();
        footprint.high = bounds.max();
        footprint.nearest = nearPlane;
    }
    footprint.low = footprint.low.max(-eye.halfView - borderWidth);
    footprint.high = footprint.high.min(eye.halfView + borderWidth);
    return (footprint.low <= footprint.high).all() ? footprint : Footprint{};
}

}  // namespace sightline
