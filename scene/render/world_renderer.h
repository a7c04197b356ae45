#pragma once

#include <memory>

#include "core/base/progress.h"
#include "scene/render/rgbd_image.h"
#include "scene/world/world.h"

namespace sightline {

struct BakedWorld;

/// Draws a world with one ray per pixel, mip-mapped textures, smoothed edges and light that Embree has traced.
/// Copies share the world, and any number of threads may render at once.
class WorldRenderer {
public:
    /// Baking the light takes about a second.
    explicit WorldRenderer(const World& world, const Progress& progress = {});

    /// `seconds` places the things that move. In a world with fewer faces than pixels, rays take the short cut of
    /// FaceBins; `traceEveryRay` sends them through Embree all the same, to check it.
    [[nodiscard]] RgbdImage render(const Camera& camera, double seconds = 0, bool traceEveryRay = false) const;

private:
    std::shared_ptr<const BakedWorld> world_;
};

}  // namespace sightline
