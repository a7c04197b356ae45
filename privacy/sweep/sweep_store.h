#pragma once

#include <QLockFile>

#include "core/output/output_rule.h"
#include "privacy/sweep/sweep_result.h"
#include "privacy/sweep/sweep_settings.h"

namespace sightline {

/// All that the rows of one sweep have in common: its shared settings, and a digest of the recordings.
Json sweepIdentity(SweepSettings settings, const Dataset& dataset);

/// Empty for the built-in one.
std::string calibrationDigestOf(const DisturbSettings& settings);

/// A folder that one sweep has to itself while this lives.
class SweepFolder {
public:
    /// Throws an InputError if another sweep is at work there, or `rule` forbids replacing what the folder holds.
    SweepFolder(std::filesystem::path folder, OutputRule rule);

    /// What it holds, if anything. A sweep of another identity is refused, or ignored if the rule lets it be
    /// overwritten.
    [[nodiscard]] std::optional<SweepResult> load(const Json& identity) const;
    /// Writes sweep.json, from which a run resumes, and the same rows as sweep.csv.
    void save(const Json& identity, SweepResult result) const;

private:
    std::filesystem::path folder_;
    OutputRule rule_;
    QLockFile lock_;
};

Json toJson(std::vector<SweepRow> rows);

bool holdsSweep(const std::filesystem::path& folder);

/// Whatever release made it.
SweepResult readSweep(const std::filesystem::path& folder);
/// The settings that its rows share.
SweepSettings readSweepSettings(const std::filesystem::path& folder);

}  // namespace sightline
