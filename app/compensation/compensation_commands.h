#pragma once

#include "app/cli/command.h"

namespace sightline {

Json runCompensate(Invocation& invocation);
Json runReplay(Invocation& invocation);
Json runSweepCommand(Invocation& invocation);

}  // namespace sightline
