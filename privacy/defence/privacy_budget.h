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

/// Nothing for the other mechanisms.
std::optional<PrivacyBudget> privacyBudget(const DisturbSettings& settings, const Trajectory& trajectory);

/// That of the recording that spends the most.
std::optional<PrivacyBudget> largestPrivacyBudget(const DisturbSettings& settings, const Dataset& dataset);

}  // namespace sightline
