#pragma once

#include <memory>

#include "core/base/progress.h"
#include "scene/render/moment.h"
#include "scene/render/rgbd_image.h"
#include "scene/world/world.h"

namespace sightline {

struct BakedWorld;

/// Draws every picture that is measured or exported: a world with one ray per pixel, mip-mapped textures, smoothed
/// edges and light that Embree has traced, and then the bodies that stand in it. Copies share the world, and any number
/// of threads may render at once.
class WorldRenderer {
public:
    /// Baking the light takes about a second.
    explicit WorldRenderer(const World& world, const Progress& progress = {});

    /// In a world with fewer faces than pixels, rays take the short cut of FaceBins; `traceEveryRay` sends them through
    /// Embree all the same, to check it.
    [[nodiscard]] RgbdImage render(const Camera& camera, const Moment& moment, bool traceEveryRay = false) const;
    [[nodiscard]] RgbdImage render(const Camera& camera, double seconds = 0, bool traceEveryRay = false) const {
        return render(camera, Moment{seconds}, traceEveryRay);
    }

    /// The same for worlds that look the same, whatever files they came from.
    [[nodiscard]] std::string digest() const;

private:
    std::shared_ptr<const BakedWorld> world_;
};

}  // namespace sightline
