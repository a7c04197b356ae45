#pragma once

#include "app/cli/command.h"
#include "privacy/disturb/disturb_settings.h"
#include "privacy/recording/dataset.h"

namespace sightline {

Json runInspect(Invocation& invocation);
Json runSynthesize(Invocation& invocation);
Json runDisturb(Invocation& invocation);
Json runCalibrate(Invocation& invocation);
Json runAttack(Invocation& invocation);
Json runAudit(Invocation& invocation);
Json runRelease(Invocation& invocation);
Json runInferHeight(Invocation& invocation);
Json runReproducePrivacy(Invocation& invocation);

/// Reads a labelled dataset, and prints its notes.
Dataset readForAttack(const Invocation& invocation, const std::filesystem::path& folder, const ReadSettings& reading,
                      const Progress& progress);

/// A flag such as --epsilon must not let someone believe in a protection that the mechanism does not give.
void warnOfUnusedFlags(const Invocation& invocation, DisturbSettings& settings);

inline void warnOfAll(const Invocation& invocation, const std::vector<std::string>& notes) {
    for (const std::string& note : notes) invocation.warn(note);
}

}  // namespace sightline
