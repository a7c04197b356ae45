#pragma once

#include <filesystem>

#include "scene/geometry/mesh.h"

// `importModel` chooses among these, and checks what they give.
namespace sightline {

Model importGltf(const std::filesystem::path& path);
Model importObj(const std::filesystem::path& path);

}  // namespace sightline
