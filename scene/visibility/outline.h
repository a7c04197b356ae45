#pragma once

#include "scene/visibility/solid.h"

namespace sightline {

/// A solid as an eye sees it, on the plane one metre ahead. The ray through a point of that plane meets the solid
/// exactly where these segments wind around the point, so a whole grid of rays is answered by filling them.
struct Outline {
    struct Segment {
        Eigen::Vector2d from;
        Eigen::Vector2d to;
        int turns;
    };
    std::vector<Segment> segments;
    Eigen::AlignedBox2d bounds;
};

/// Leaves out what is behind the eye, and what is on the negative side of `ground` (a plane in the eye's frame).
Outline outlineOf(const Solid& solid, const Eigen::Affine3d& eyeFromModel, const Eigen::Vector4d& ground);

/// A square grid of rays through a window of that plane. It is tilted a little, so that upright and level edges
/// cross its rows instead of falling between two of them.
class RayGrid {
public:
    static constexpr int side = 96;

    /// Nonzero where a ray meets the outline. Only rows `firstRow` to `endRow` − 1 hold anything.
    struct Hits {
        alignas(32) std::uint8_t cells[side + 1][side];
        int firstRow = 0;
        int endRow = 0;
    };

    explicit RayGrid(const Eigen::AlignedBox2d& window);

    void cast(const Outline& outline, Hits& hits) const;
    [[nodiscard]] Eigen::Vector2d pointAt(double column, double row) const;
    /// The part of the plane that one ray stands for.
    [[nodiscard]] double cellArea() const;

private:
    Eigen::Affine2d gridFromPlane_;
    Eigen::Affine2d planeFromGrid_;
};

Outline rectangleOutline(const Eigen::AlignedBox2d& rectangle);

}  // namespace sightline
