#pragma once

#include <filesystem>

#include "scene/geometry/mesh.h"

namespace sightline {

/// By its extension.
bool isModelFile(const std::filesystem::path& path);

/// Reads a glTF, GLB or OBJ file with its base colours and textures, in the file's own units and with Y up.
/// Limits: 512 MB, two million triangles once every instance is placed, and 512 MB of decoded textures.
Model importModel(const std::filesystem::path& path);

}  // namespace sightline
