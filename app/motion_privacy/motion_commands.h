#pragma once

#include "app/cli/command.h"
#include "privacy/recording/dataset.h"

namespace sightline {

Json runInspect(Invocation& invocation);
Json runSynthesize(Invocation& invocation);
Json runDisturb(Invocation& invocation);
Json runCalibrate(Invocation& invocation);
Json runAttack(Invocation& invocation);
Json runInferHeight(Invocation& invocation);
Json runReproducePrivacy(Invocation& invocation);

/// Reads a labelled dataset, and prints its notes.
Dataset readForAttack(const Invocation& invocation, const std::filesystem::path& folder, const ReadSettings& reading,
                      const Progress& progress);

inline void warnOfAll(const Invocation& invocation, const std::vector<std::string>& notes) {
    for (const std::string& note : notes) invocation.warn(note);
}

}  // namespace sightline
