#pragma once

#include "privacy/motion/trajectory.h"
#include "privacy/recording/column_mapping.h"

namespace sightline {

/// Throws MissingFact if no person could move so, as when centimetres were read as metres.
void requireHumanScale(const Trajectory& trajectory, const ColumnMapping& mapping, const std::filesystem::path& file);

}  // namespace sightline
