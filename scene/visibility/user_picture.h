#pragma once

#include "scene/model/scene.h"

namespace sightline {

struct PictureStyle {
    /// Stripes the parts of hazards that holograms hide.
    bool markHidden = false;
    /// Rays per pixel along each side. 2 smooths the edges.
    int smoothing = 2;
};

/// What the user at index `user` sees of a still scene, over their whole field of view. It needs no display.
cv::Mat3b renderUserView(const Scene& scene, std::size_t user, int width, const PictureStyle& style = {});

/// The same through any camera. With `viewer` as noEntity every user and hologram is drawn.
cv::Mat3b renderScene(const Scene& scene, const Camera& camera, EntityId viewer, const PictureStyle& style = {});

}  // namespace sightline
