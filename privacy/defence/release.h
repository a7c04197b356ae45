#pragma once

#include <iosfwd>

#include "core/files/json.h"
#include "core/output/output_folder.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/recording/recording_folder.h"

namespace sightline {

/// Where the disturbed copy of the file or folder `input` goes. A file goes to `out` or, if that is a folder, into it;
/// a folder's files, or synthetic ones if `input` is empty, go below `out`. It refuses before any work is done.
class ReleaseTarget {
public:
    ReleaseTarget(const std::filesystem::path& input, const std::filesystem::path& out, OutputRule rule);

    /// Writes some of the recordings. Any thread may call it.
    void add(const Dataset& released, const Progress& progress = {}) const;
    /// Makes them appear. Returns what the user should be told.
    std::vector<std::string> commit();
    /// Both, for all the recordings at once.
    std::vector<std::string> save(const Dataset& released, const Progress& progress = {});

private:
    OutputRule rule_;
    std::filesystem::path file_;
    std::optional<OutputFolder> folder_;
};

struct DisturbReport {
    /// With the keys of the `disturb` command.
    Json summary;
    std::vector<std::string> notes;
};

/// Holds one recording for each thread.
DisturbReport disturbFolder(const RecordingFolder& folder, const DisturbSettings& settings, ReleaseTarget& target,
                            const Progress& progress = {});

/// Disturbs a table row by row as it arrives, and flushes each row before it reads the next.
void disturbStream(std::istream& in, std::ostream& out, const DisturbSettings& settings,
                   const std::optional<ColumnMapping>& mapping, const std::function<void(const std::string&)>& warn);

}  // namespace sightline
