#pragma once

#include "app/cli/command.h"

namespace sightline {

Json trainPolicyCommand(Invocation& invocation);
Json plotRunsCommand(Invocation& invocation);
Json exportEpisodeCommand(Invocation& invocation);
Json exportPolicyCommand(Invocation& invocation);
Json evaluatePolicyCommand(Invocation& invocation);
Json comparePoliciesCommand(Invocation& invocation);
Json reproduceOutputSecurityCommand(Invocation& invocation);

}  // namespace sightline
