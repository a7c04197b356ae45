#pragma once

#include <filesystem>

#include "scene/geometry/mesh.h"

namespace sightline {

/// By its extension.
bool isModelFile(const std::filesystem::path& path);

/// Reads a glTF, GLB or OBJ file with its base colours, textures and opacity, in the file's own units and axes.
/// Limits: 512 MB, two million triangles once every instance is placed, and 512 MB of decoded textures.
Model importModel(const std::filesystem::path& path);

/// glTF's things face +Z, and Sightline's −Z. OBJ has no such rule.
bool facesPlusZ(const std::filesystem::path& path);

/// Half a turn about Y.
Model turnedAround(Model model);

}  // namespace sightline
