#pragma once

#include <array>

namespace sightline {

struct Camera;

/// A place in a picture, with pixel centres at whole numbers. Nearness is 1 / depth, so the sky has 0.
struct DepthPoint {
    float x = 0;
    float y = 0;
    float nearness = 0;
};

/// The nearness of a pixel about which nothing is known yet.
constexpr float noNearness = -1;

/// Carries a point from one camera's picture to another's: (a, b, c) = rows * (x, y, 1, nearness) gives (a, b,
/// nearness) / c. The last column is the parallax, which vanishes when the cameras differ only by a turn.
struct PixelWarp {
    std::array<std::array<float, 4>, 3> rows{};

    /// c is the ratio of the two depths; points that come closer than this are behind the lens for our purposes.
    static constexpr float leastDepthRatio = 0.02F;

    [[nodiscard]] float row(int index, DepthPoint point) const {
        const auto& m = rows[index];
        return m[0] * point.x + m[1] * point.y + m[2] + m[3] * point.nearness;
    }

    /// A point behind the other camera comes back with `noNearness`.
    DepthPoint operator()(DepthPoint point) const {
        const float ratio = row(2, point);
        if (!(ratio > leastDepthRatio)) {
            return {-1, -1, noNearness};
        }
        const float scale = 1 / ratio;
        return {row(0, point) * scale, row(1, point) * scale, point.nearness * scale};
    }

    /// Pixels that a point at (x, y) of the second picture moves there for each unit of nearness.
    [[nodiscard]] std::array<float, 2> parallaxAt(float x, float y) const {
        return {rows[0][3] - x * rows[2][3], rows[1][3] - y * rows[2][3]};
    }

    /// The step in nearness that pulls neighbours about one pixel apart in a second picture of this size.
    /// Smaller steps are not depth edges, because nothing opens or closes at them.
    [[nodiscard]] float visibleStep(int width, int height) const;
};

PixelWarp warpBetween(const Camera& to, const Camera& from);

/// Neighbours whose nearness differs by less than this share lie on one surface.
constexpr float sameSurfaceShare = 0.02F;

}  // namespace sightline
