#pragma once

#include "scene/visibility/occlusion.h"

namespace sightline {

/// A list with a row for each user and each object or other user in their sight: user, object, hazard, visible_area,
/// cover and hidden_by, the hologram that hides the most.
Json coverReport(const Scene& scene, const std::vector<ViewOcclusion>& views);

/// As CSV.
void saveCoverReport(const std::filesystem::path& file, const Json& report);

}  // namespace sightline
