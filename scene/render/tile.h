#pragma once

#include <opencv2/core/mat.hpp>

#include "scene/render/baked_world.h"

namespace sightline {

/// A camera as one part of the world has it. The ray of pixel (x, y) is corner + x · perColumn + y · perRow, and has
/// unit depth along the axis, so the distance to a hit is its depth.
struct PartView {
    Eigen::Vector3f eye;
    Eigen::Vector3f corner;
    Eigen::Vector3f perColumn;
    Eigen::Vector3f perRow;
    bool shown = true;
};

// The renderer works in tiles. A tile is eight packets of 4 x 4 rays, column by column, and its arrays are in that
// order.
constexpr int tileWidth = 16;
constexpr int tileHeight = 8;
constexpr int tileRays = tileWidth * tileHeight;
constexpr int packetSide = 4;
constexpr int packetRays = packetSide * packetSide;

constexpr int columnOfRay(int ray) {
    return ray / (packetSide * tileHeight) * packetSide + ray % packetSide;
}

constexpr int rowOfRay(int ray) {
    return ray / packetSide % tileHeight;
}

/// What each ray of a tile hits first. All zeros is the sky.
struct alignas(64) TileHits {
    /// 1 / depth.
    float nearness[tileRays];
    /// The face's u and v, times nearness.
    float u[tileRays];
    float v[tileRays];
    /// From the eye to the face's plane.
    float planeDistance[tileRays];
    std::int32_t face[tileRays];
};

/// Pictures whose sides are whole numbers of tiles.
struct RenderTarget {
    cv::Mat4b color;
    cv::Mat1f depth;
    cv::Mat1i faces;
};

/// Finds a tile's hits with Embree. `views` has an entry for each part.
void traceTile(const BakedWorld& world, const std::vector<PartView>& views, cv::Point corner, TileHits& hits);

}  // namespace sightline
