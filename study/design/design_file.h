#pragma once

#include "study/design/design.h"

namespace sightline::study {

Json designToJson(Design design);
Design designFromJson(const JsonNode& root);

bool isSameDesign(const Design& one, const Design& other);

/// Relative paths in the file are taken from its folder.
Design readDesignFile(const std::filesystem::path& file);

/// Makes every path absolute, taking relative ones from `base`, so that they hold wherever the study is opened from.
void anchorPaths(Design& design, const std::filesystem::path& base);

}  // namespace sightline::study
