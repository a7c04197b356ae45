#pragma once

#include "privacy/disturb/disturb_settings.h"
#include "privacy/recording/dataset.h"

namespace sightline {

/// What `ar` promises: differential privacy between recordings that differ by at most the sensitivity on each axis.
struct PrivacyBudget {
    double perSample = 0;
    /// The sum over all the released numbers.
    double wholeRecording = 0;
};

/// That of the recording that spends the most. Nothing for the other mechanisms.
std::optional<PrivacyBudget> largestPrivacyBudget(const DisturbSettings& settings, const Dataset& dataset);

}  // namespace sightline
