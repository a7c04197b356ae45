#pragma once

#include "core/figure/figure.h"
#include "core/files/json_fwd.h"

namespace sightline {

/// The figures of one attacker's rows from `reproduceReidentification`, each with a name for its files.
std::vector<std::pair<std::string, Figure>> reproductionFigures(const Json& rows, const std::string& attacker);

}  // namespace sightline
