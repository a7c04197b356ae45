#pragma once

#include <Eigen/Geometry>
#include <array>
#include <cstdint>
#include <opencv2/core.hpp>
#include <vector>

namespace sightline {

/// What a texture shows beyond 0 to 1.
enum class Wrap { Repeat, Clamp, Mirror };

struct Material {
    /// sRGB from 0 to 1. It multiplies the texture.
    Eigen::Vector3f color = Eigen::Vector3f::Ones();
    /// May be empty. uv (0, 0) is its top left corner.
    cv::Mat3b texture;
    /// 0 is lit by the scene, 1 shines by itself.
    float glow = 0;
    /// Below 1, as for glass, what lies behind shows through.
    float opacity = 1;
    /// Empty, or of the texture's size. It multiplies the opacity, as for leaves and fences.
    cv::Mat1b alpha = {};
    /// Along u and v.
    std::array<Wrap, 2> wrap = {Wrap::Repeat, Wrap::Repeat};
    /// Its back is lit and seen as its front is.
    bool doubleSided = false;
};

/// Triangles of one material, counter-clockwise from outside. Every vertex has a position, a normal and a uv.
struct Mesh {
    std::vector<Eigen::Vector3f> positions;
    std::vector<Eigen::Vector3f> normals;
    std::vector<Eigen::Vector2f> uvs;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    Material material;
    /// Empty, or an sRGB colour for each vertex, which multiplies the material's.
    std::vector<Eigen::Vector3f> colors = {};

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
