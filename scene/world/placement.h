#pragma once

#include "scene/geometry/mesh.h"

// Where people stand in a model that was not made for us. Its units must be metres by now.
namespace sightline {

/// The point of the floor with the most free space around it, and of those the nearest to the model's middle.
/// It lies beside the model if there is no room on its own floor.
Eigen::Vector3f findStandingPlace(const Model& model);

}  // namespace sightline
