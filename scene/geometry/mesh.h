#pragma once

#include <Eigen/Geometry>
#include <array>
#include <cstdint>
#include <opencv2/core.hpp>
#include <vector>

namespace sightline {

struct Material {
    /// sRGB from 0 to 1. It multiplies the texture.
    Eigen::Vector3f color = Eigen::Vector3f::Ones();
    /// May be empty. It repeats, and uv (0, 0) is its top left corner.
    cv::Mat3b texture;
    /// 0 is lit by the scene, 1 shines by itself.
    float glow = 0;
};

/// Triangles of one material, counter-clockwise from outside. Every vertex has a position, a normal and a uv.
struct Mesh {
    std::vector<Eigen::Vector3f> positions;
    std::vector<Eigen::Vector3f> normals;
    std::vector<Eigen::Vector2f> uvs;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    Material material;

    /// Adds the triangles of `part`, moved by `meshFromPart`, and ignores its material.
    void append(const Mesh& part, const Eigen::Affine3f& meshFromPart);
};

/// What both Embree and the viewport draw.
struct Model {
    std::vector<Mesh> meshes;

    [[nodiscard]] Eigen::AlignedBox3f bounds() const;
};

/// A colour written as 0xRRGGBB.
inline Eigen::Vector3f rgb(std::uint32_t hex) {
    return Eigen::Vector3f(float(hex >> 16 & 255), float(hex >> 8 & 255), float(hex & 255)) / 255;
}

}  // namespace sightline
