#pragma once

#include "core/files/json.h"
#include "core/output/output_rule.h"
#include "privacy/audit/audit.h"

namespace sightline {

struct ReleaseSettings {
    double clockHz = 50;
    double trimSeconds = 1;
    /// Words in the names of the event logs to carry along.
    std::vector<std::string> events = {};
    std::vector<std::string> eventColumns = {};
    /// A table with a row for each person, and those of its columns to carry along.
    std::filesystem::path table = {};
    std::vector<std::string> columns = {};
    /// Empty: `usualKeyFile`.
    std::filesystem::path key = {};
    bool audit = true;

    SettingList describe();
};

struct ReleaseRequest {
    RecordingSet raw;
    DisturbSettings defence;
    ReleaseSettings settings;
    AuditSettings auditing;
    std::filesystem::path out;
    OutputRule rule;
};

struct ReleaseReport {  // NOLINT(bugprone-exception-escape): making a null Json throws nothing.
    /// With the keys of the `release` command.
    Json summary;
    std::vector<std::string> notes;
    std::filesystem::path keyFile;
    /// Of the released files themselves, if they were audited.
    std::optional<AuditResult> audited;
};

/// Writes a folder that is fit to publish, whole or not at all, and its key outside it. It holds one recording for each
/// thread.
ReleaseReport releaseDataset(const ReleaseRequest& request, const Progress& progress = {});

inline constexpr const char* manifestName = "manifest.json";

/// The defence that a release's manifest states, with the floors of `floors`. Nothing if the folder has no manifest.
std::optional<DisturbSettings> defenceInManifest(const std::filesystem::path& folder, DisturbSettings floors);

}  // namespace sightline
