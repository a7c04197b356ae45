#pragma once

#include <string>

#include "scene/geometry/mesh.h"

namespace sightline {

/// The bytes of a glTF 2.0 binary file that holds the model and its textures.
std::string toGlb(const Model& model);

}  // namespace sightline
