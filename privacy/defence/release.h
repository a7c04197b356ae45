#pragma once

#include <iosfwd>

#include "privacy/defence/disturb_dataset.h"

namespace sightline {

/// Throws if `out` is `input`, under any name or link.
void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& out);

/// Saves `released`, which was read from the file or folder `input`. A file goes to `out` or, if that is a folder,
/// into it; a folder's files go below `out`. Refuses, before writing anything, to touch or mix with the input.
void saveRelease(const Dataset& released, const std::filesystem::path& input, const std::filesystem::path& out,
                 const Progress& progress = {});

/// Disturbs a table row by row as it arrives, and flushes each row before it reads the next.
void disturbStream(std::istream& in, std::ostream& out, const DisturbSettings& settings,
                   const std::optional<ColumnMapping>& mapping, const std::function<void(const std::string&)>& warn);

}  // namespace sightline
