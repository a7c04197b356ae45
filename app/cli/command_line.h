#pragma once

#include "app/cli/command.h"

namespace sightline {

/// Runs the command that the arguments name, or `studio` if they name none.
/// Returns 2 for bad input, 130 when interrupted and 1 for any other failure.
int runCommandLine(const std::vector<Command>& commands, const Command& studio, int argc, char** argv);

}  // namespace sightline
