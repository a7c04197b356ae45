#include "scene/geometry/primitives.h"

#include <cmath>
#include <numbers>

namespace sightline {
namespace {

using Eigen::Vector2f;
using Eigen::Vector3f;

constexpr float pi = std::numbers::pi_v<float>;

void addVertex(Mesh& mesh, const Vector3f& position, const Vector3f& normal, const Vector2f& uv) {
    mesh.positions.push_back(position);
    mesh.normals.push_back(normal);
    mesh.uvs.push_back(uv);
}

/// A flat convex face whose texture stands upright for someone who faces it.
void addFace(Mesh& mesh, const std::vector<Vector3f>& corners) {
    const Vector3f normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalized();
    const Vector3f right =
        std::abs(normal.y()) > 0.99F ? Vector3f(1, 0, 0) : Vector3f(0, 1, 0).cross(normal).normalized();
    const Vector3f down = right.cross(normal);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vector3f& corner : corners) {
        addVertex(mesh, corner, normal, {0.5F + corner.dot(right), 0.5F + corner.dot(down)});
    }
    for (std::uint32_t i = 2; i < corners.size(); ++i) mesh.triangles.push_back({first, first + i - 1, first + i});
}

struct Ring {
    float radius;
    float height;
    Vector2f normal;  // outwards and up
};

/// Turns `rings`, listed from the top down, about Y.
Mesh revolve(const std::vector<Ring>& rings, int segments) {
    Mesh mesh;
    for (const Ring& ring : rings) {
        for (int i = 0; i <= segments; ++i) {
            // The seam repeats the first vertex exactly, so that no ray slips through.
            const float angle = 2 * pi * float(i % segments) / float(segments);
            const Vector3f out(std::sin(angle), 0, std::cos(angle));
            addVertex(mesh, ring.radius * out + Vector3f(0, ring.height, 0),
                      ring.normal.x() * out + Vector3f(0, ring.normal.y(), 0),
                      {float(i) / float(segments), 0.5F - ring.height});
        }
    }
    const auto stride = static_cast<std::uint32_t>(segments + 1);
    for (std::uint32_t row = 0; row + 1 < rings.size(); ++row) {
        for (std::uint32_t top = row * stride; top + 1 < (row + 1) * stride; ++top) {
            if (rings[row + 1].radius > 0) mesh.triangles.push_back({top, top + stride, top + stride + 1});
            if (rings[row].radius > 0) mesh.triangles.push_back({top, top + stride + 1, top + 1});
        }
    }
    return mesh;
}

}  // namespace

Mesh unitBox() {
    return prism({{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}});
}

Mesh unitSphere(int segments) {
    const int bands = std::max(2, segments / 2);
    std::vector<Ring> rings;
    for (int i = 0; i <= bands; ++i) {
        const float angle = pi * float(i) / float(bands);
        const Vector2f normal(i % bands == 0 ? 0 : std::sin(angle), std::cos(angle));
        rings.push_back({normal.x() / 2, normal.y() / 2, normal});
    }
    return revolve(rings, segments);
}

Mesh unitCylinder(int segments, float topShare) {
    const Vector2f slope = Vector2f(1, (1 - topShare) / 2).normalized();
    Mesh mesh = revolve({{topShare / 2, 0.5F, slope}, {0.5F, -0.5F, slope}}, segments);
    const auto sideStart = mesh.positions.begin();
    const std::vector<Vector3f> top(sideStart, sideStart + segments);
    const std::vector<Vector3f> bottom(mesh.positions.rbegin(), mesh.positions.rbegin() + segments);
    if (topShare > 0) addFace(mesh, top);
    addFace(mesh, bottom);
    return mesh;
}

Mesh prism(const std::vector<Vector2f>& outline) {
    std::vector<Vector3f> front;
    std::vector<Vector3f> back;
    for (const Vector2f& corner : outline) {
        front.emplace_back(corner.x(), corner.y(), 0.5F);
        back.emplace_back(corner.x(), corner.y(), -0.5F);
    }
    Mesh mesh;
    addFace(mesh, front);
    addFace(mesh, {back.rbegin(), back.rend()});
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const std::size_t next = (i + 1) % outline.size();
        addFace(mesh, {front[i], back[i], back[next], front[next]});
    }
    return mesh;
}

Eigen::Affine3f placed(const Vector3f& centre, const Vector3f& size, const Eigen::AngleAxisf& turn) {
    return Eigen::Translation3f(centre) * turn * Eigen::Scaling(size);
}

}  // namespace sightline
