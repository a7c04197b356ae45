#include "scene/visibility/outline.h"

#include <algorithm>

namespace sightline {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using Eigen::Vector4d;

constexpr double nearestVisible = 0.01;

double heightAbove(const Vector4d& plane, const Vector3d& point) {
    return plane.head<3>().dot(point) + plane.w();
}

Vector2d onPlane(const Vector3d& point) {
    return point.head<2>() / -point.z();
}

void addSegment(Outline& outline, const Vector2d& from, const Vector2d& to, int turns) {
    Vector2d left = scanFromPlane(from);
    Vector2d right = scanFromPlane(to);
    if (left.x() == right.x()) return;
    if (right.x() < left.x()) {
        std::swap(left, right);
        turns = -turns;
    }
    outline.segments.push_back({left, right.x(), (right.y() - left.y()) / (right.x() - left.x()), turns});
    outline.bounds.extend(from).extend(to);
    outline.scanBounds.extend(left).extend(right);
}

struct Polygon {
    std::array<Vector3d, 6> corners;
    int count = 0;
};

Polygon clipped(const Polygon& polygon, const Vector4d& plane) {
    Polygon kept;
    for (int i = 0; i < polygon.count; ++i) {
        const Vector3d& from = polygon.corners[i];
        const Vector3d& to = polygon.corners[(i + 1) % polygon.count];
        const double fromHeight = heightAbove(plane, from);
        const double toHeight = heightAbove(plane, to);
        if (fromHeight >= 0) kept.corners[kept.count++] = from;
        if ((fromHeight >= 0) != (toHeight >= 0)) {
            // Symmetric in the two ends, so that both faces on an edge cut it at the same point.
            kept.corners[kept.count++] = (fromHeight * to - toHeight * from) / (fromHeight - toHeight);
        }
    }
    return kept;
}

}  // namespace

Outline outlineOf(const Solid& solid, const Eigen::Affine3d& eyeFromModel, const Vector4d& ground) {
    const Vector4d front(0, 0, -1, -nearestVisible);
    struct Seen {
        Vector3d point;
        Vector2d projected;
        bool whole;
    };
    thread_local std::vector<Seen> seenStorage;
    thread_local std::vector<int> turnStorage;
    auto& seen = seenStorage;
    auto& turns = turnStorage;
    seen.clear();
    for (const Vector3d& local : solid.points) {
        const Vector3d point = eyeFromModel * local;
        seen.push_back({point, onPlane(point), heightAbove(front, point) >= 0 && heightAbove(ground, point) >= 0});
    }

    // Every face is taken counter-clockwise as seen, so an edge between two that face the same way cancels.
    Outline outline;
    outline.segments.reserve(64);
    turns.assign(solid.edges.size(), 0);
    for (const Solid::Face& face : solid.faces) {
        const Seen& a = seen[face.corners[0]];
        const Seen& b = seen[face.corners[1]];
        const Seen& c = seen[face.corners[2]];
        const int facing = a.point.dot(b.point.cross(c.point)) < 0 ? 1 : -1;
        if (a.whole && b.whole && c.whole) {
            for (int i = 0; i < 3; ++i) turns[face.edges[i]] += facing * face.senses[i];
            continue;
        }
        const Polygon part = clipped(clipped({{a.point, b.point, c.point}, 3}, front), ground);
        for (int i = 0; i < part.count; ++i) {
            addSegment(outline, onPlane(part.corners[i]), onPlane(part.corners[(i + 1) % part.count]), facing);
        }
    }
    for (std::size_t i = 0; i < turns.size(); ++i) {
        if (turns[i] == 0) continue;
        addSegment(outline, seen[solid.edges[i][0]].projected, seen[solid.edges[i][1]].projected, turns[i]);
    }
    return outline;
}

Outline rectangleOutline(const Eigen::AlignedBox2d& rectangle) {
    using Box = Eigen::AlignedBox2d;
    constexpr std::array corners = {Box::BottomLeft, Box::BottomRight, Box::TopRight, Box::TopLeft, Box::BottomLeft};
    Outline outline;
    for (int i = 0; i < 4; ++i) addSegment(outline, rectangle.corner(corners[i]), rectangle.corner(corners[i + 1]), 1);
    return outline;
}

}  // namespace sightline
