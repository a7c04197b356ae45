#pragma once

#include "privacy/release/dataset_release.h"

namespace sightline {

/// All that is set up in the Privacy workspace.
struct PrivacySetup {
    /// Empty for the synthetic example.
    std::filesystem::path source;
    ReadSettings reading;
    DisturbSettings defence;
    AuditSettings auditing;
    ReleaseSettings releasing;
    std::filesystem::path out;
};

/// The shell commands that audit and release labelled recordings, or disturb any others. A release has a seed only if
/// the user gave one.
std::string commandsFor(PrivacySetup setup, bool labelled);

}  // namespace sightline
