#pragma once

#include <Eigen/Geometry>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "scene/geometry/embree.h"
#include "scene/world/world.h"

namespace sightline {

/// The points origin + u · alongU + v · alongV of a parallelogram, or of its half where u + v ≤ 1.
struct Face {
    Eigen::Vector3f origin;
    Eigen::Vector3f alongU;
    Eigen::Vector3f alongV;
    bool isTriangle = false;
    int part = 0;
};

/// All that the shader reads of a face, in one cache line. Every field is 32 bits, so that it can be gathered.
struct alignas(64) FacePaint {
    /// Texture coordinates at the origin, and their change along u and along v.
    float s, sPerU, sPerV;
    float t, tPerU, tPerV;
    float texelsPerMetre;
    /// A power of two.
    float textureSide;
    std::int32_t textureStart;
    /// The light is a grid over u and v with this many cells, and so one more sample, each way.
    float lightColumns, lightRows;
    std::int32_t lightStart;
    /// Where a clamped texture ends along s and along t. 0 where it repeats.
    float sEnd = 0, tEnd = 0;
};

/// The scenery, a mover or a carried thing, in its own frame.
struct WorldPart {
    std::shared_ptr<RTCSceneTy> scene;
    int firstFace = 0;
    /// Only a mover has it.
    std::function<Eigen::Isometry3f(double seconds)> worldFromPart;
};

/// Light is stored as a factor on sRGB colours, and this value is a factor of 1.
constexpr int fullLight = 128;

/// A world as the renderer wants it. Nothing in it depends on the viewpoint.
struct BakedWorld {
    /// The scenery, then the movers, then what is carried.
    std::vector<WorldPart> parts;
    /// Face 0 is the sky.
    std::vector<Face> faces;
    std::vector<FacePaint> paints;
    /// For each face, the one across its edges u = 0, v = 0, u = 1 and v = 1, or 0. A triangle's third edge counts
    /// twice.
    std::vector<std::array<int, 4>> neighbours;
    /// RGBA words of every texture and light grid. A texture of side N has rows of N + 1 words. Its level l, of side
    /// n = N / 2^l, starts at row 2N − 2n + l and has one more row and column, which repeat its first.
    std::vector<std::uint32_t> texels;
    bool clampsTextures = false;
    /// The scenery's glass and leaves, which are not among the faces. Null if it has none.
    std::shared_ptr<const Model> seeThrough;
    Lighting lighting;
};

class Progress;

BakedWorld bakeWorld(const World& world, const Progress& progress);

}  // namespace sightline
