#pragma once

#include <iosfwd>

#include "core/output/output_folder.h"
#include "privacy/defence/disturb_dataset.h"

namespace sightline {

/// Where the disturbed copy of the file or folder `input` goes. A file goes to `out` or, if that is a folder, into it;
/// a folder's files, or synthetic ones if `input` is empty, go below `out`. It refuses before any work is done.
class ReleaseTarget {
public:
    ReleaseTarget(const std::filesystem::path& input, const std::filesystem::path& out, OutputRule rule);

    /// Returns what the user should be told.
    std::vector<std::string> save(const Dataset& released, const Progress& progress = {});

private:
    OutputRule rule_;
    std::filesystem::path file_;
    std::optional<OutputFolder> folder_;
};

/// Disturbs a table row by row as it arrives, and flushes each row before it reads the next.
void disturbStream(std::istream& in, std::ostream& out, const DisturbSettings& settings,
                   const std::optional<ColumnMapping>& mapping, const std::function<void(const std::string&)>& warn);

}  // namespace sightline
