#pragma once

#include "app/cli/command.h"

namespace sightline {

/// What runs when the arguments name no command.
Command studioCommand();

}  // namespace sightline
