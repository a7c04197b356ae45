#pragma once

#include "scene/tracks/tracks.h"

namespace sightline {

/// Reads a table whose header names a time, an id, a class and a position: docs/scene.md has the details.
/// `wearer` is the id of the track that becomes the user. Without one it is the longest.
Scene importTrackTable(const std::filesystem::path& file, const std::string& wearer, const Progress& progress = {});

}  // namespace sightline
