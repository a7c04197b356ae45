#pragma once

#include "scene/geometry/mesh.h"

namespace sightline {

bool needsBlending(const Material& material);

/// The colour before light, and the opacity, at a texture coordinate.
Eigen::Vector3f colorAt(const Material& material, const Eigen::Vector2f& uv);
float opacityAt(const Material& material, const Eigen::Vector2f& uv);

}  // namespace sightline
