#pragma once

#include <memory>
#include <string>

#include "scene/geometry/mesh.h"

namespace sightline {

/// A panel reduced to its frame and its letters. They are triangles, so measures and renderers agree on what it hides.
struct OutlinedPanel {
    std::shared_ptr<const Model> model;
    /// The share of the panel that it still fills.
    float ink = 0;
};

/// For a panel of this width and height in the plane z = 0, to be read from +Z. The same arguments give the same Model.
OutlinedPanel outlinedPanel(const std::string& text, const Eigen::Vector2f& size);

}  // namespace sightline
