#pragma once

#include <set>

#include "core/output/output_rule.h"
#include "study/store/records.h"

// Which files in a folder of results are ours. export.json lists them with their hashes, so that they are still known
// after the folder has been copied.
namespace sightline::study {

inline constexpr const char* exportCommandName = "study export";
inline constexpr const char* exportListName = "export.json";

/// The files in `out` that are as an export of this study left them. Throws an InputError for another study's results.
std::set<std::filesystem::path> unchangedExports(const std::filesystem::path& out, const std::string& studyId);

/// Lists all that `draft` holds.
void writeExportList(const std::filesystem::path& draft, const std::string& studyId);

/// Removes every export from the study's results folder, edited or half written, and nothing else.
void eraseExports(const std::filesystem::path& folder);

}  // namespace sightline::study
