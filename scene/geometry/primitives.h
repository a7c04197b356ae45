#pragma once

#include <vector>

#include "scene/geometry/mesh.h"

// Closed solids that fill the cube from −0.5 to 0.5, for `Mesh::append` to size and place.
namespace sightline {

/// Each face carries the whole texture.
Mesh unitBox();
Mesh unitSphere(int segments = 16);
/// Along Y. `topShare` is the top's radius as a share of the bottom's: 1 is a cylinder and 0 a cone.
Mesh unitCylinder(int segments = 12, float topShare = 1);
/// A convex, counter-clockwise outline in XY, swept from z = −0.5 to 0.5.
Mesh prism(const std::vector<Eigen::Vector2f>& outline);

/// Scales to `size`, turns by `turn` and moves to `centre`.
Eigen::Affine3f placed(const Eigen::Vector3f& centre, const Eigen::Vector3f& size,
                       const Eigen::AngleAxisf& turn = Eigen::AngleAxisf::Identity());

}  // namespace sightline
