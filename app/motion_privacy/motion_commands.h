#pragma once

#include "app/cli/command.h"

namespace sightline {

Json runInspect(Invocation& invocation);
Json runSynthesize(Invocation& invocation);
Json runDisturb(Invocation& invocation);
Json runCalibrate(Invocation& invocation);

inline void warnOfAll(const Invocation& invocation, const std::vector<std::string>& notes) {
    for (const std::string& note : notes) invocation.warn(note);
}

}  // namespace sightline
