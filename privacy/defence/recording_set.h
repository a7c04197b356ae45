#pragma once

#include <map>

#include "privacy/recording/recording_folder.h"

namespace sightline {

/// Labelled recordings that are read one at a time, whether they lie in a folder or in memory.
struct RecordingSet {
    std::vector<RecordingSource> sources;
    /// One source's recordings, which are several where its clock restarted. Any thread may call it.
    std::function<Dataset(std::size_t source, const Progress& progress)> read;
    /// What the sources' files lie below, and the tables there that hold no poses. Empty for a set in memory.
    std::filesystem::path root = {};
    std::vector<std::filesystem::path> otherTables = {};
    std::vector<std::string> notes = {};
    bool synthetic = false;
};

RecordingSet recordingSetOf(RecordingFolder folder);
/// It points into `dataset`, which must outlive it.
RecordingSet recordingSetOf(const Dataset& dataset);
RecordingSet recordingSetOf(Dataset&&) = delete;

/// The recordings in a file or folder, with their people and sessions.
RecordingSet openLabelled(const std::filesystem::path& path, const ReadSettings& reading = {},
                          const Progress& progress = {});

/// What the labels say, in a few words.
std::string describePeople(const RecordingSet& set);

/// Of one source's recordings.
Recording& longestRun(Dataset& runs);

/// Numbers the sessions from 0. Where people do not share their sessions' names, as with dates, each person's nth
/// counts as number n.
class SessionNumbers {
public:
    explicit SessionNumbers(const std::vector<RecordingSource>& sources);

    [[nodiscard]] int of(const RecordingLabel& label) const { return numbers_.at({label.person, label.scene}); }
    [[nodiscard]] bool namesAreShared() const { return shared_; }

private:
    std::map<std::pair<std::string, std::string>, int> numbers_;
    bool shared_ = false;
};

}  // namespace sightline
