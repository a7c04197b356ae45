#pragma once

#include <optional>

#include "app/cli/command.h"

namespace sightline {

/// Runs the command that the arguments name and returns its exit code: 2 for bad input, 130 when interrupted and 1 for
/// any other failure. Returns nothing if they name no command, and so are meant for the studio.
std::optional<int> runCommandLine(const std::vector<Command>& commands, int argc, char** argv);

/// Turns whatever `work` throws into a message on standard error and an exit code.
int exitCodeOf(const std::function<int()>& work);

}  // namespace sightline
