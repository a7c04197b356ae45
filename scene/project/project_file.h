#pragma once

#include "scene/model/scene.h"

namespace sightline {

inline constexpr std::size_t maxProjectBytes = std::size_t{256} << 20;

/// Whether the file names the project format. It may still be faulty.
bool looksLikeProject(const std::filesystem::path& file);

Scene readProject(const std::filesystem::path& file);

/// Models and pictures are looked for relative to `folder`.
Scene sceneFromJson(const JsonNode& root, const std::filesystem::path& folder);

/// Models and pictures below `folder` are named relative to it, and others by their full path.
Json sceneToJson(const Scene& scene, const std::filesystem::path& folder);

/// Atomic. Models and pictures from outside the file's folder are first copied to "<name>.assets" beside it, so that
/// the folder can move to another machine.
void writeProject(const std::filesystem::path& file, const Scene& scene);

}  // namespace sightline
