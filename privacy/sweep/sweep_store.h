#pragma once

#include "privacy/sweep/sweep_result.h"
#include "privacy/sweep/sweep_settings.h"

namespace sightline {

/// All that the rows of one sweep have in common: its shared settings, and a digest of the recordings.
Json sweepIdentity(SweepSettings settings, const Dataset& dataset);

/// What `folder` holds, if anything. Throws an InputError if that was measured under another identity.
std::optional<SweepResult> loadSweep(const std::filesystem::path& folder, const Json& identity);

/// Writes sweep.json, from which a run resumes, and the same rows as sweep.csv.
void saveSweep(const std::filesystem::path& folder, const Json& identity, SweepResult result);

Json toJson(std::vector<SweepRow> rows);

/// Whatever release made it.
SweepResult readSweep(const std::filesystem::path& folder);

}  // namespace sightline
