#pragma once

#include "core/settings/settings.h"

namespace sightline {

/// Its help, then its choices, range, unit and default.
std::string fullHelp(const Setting& setting);

}  // namespace sightline
