#pragma once

#include "privacy/recording/dataset.h"

namespace sightline {

/// The files that hold one recording, or several runs of one.
struct RecordingSource {
    std::string name;
    /// Below the folder, the head's first.
    std::vector<std::filesystem::path> files;
    /// Empty until `RecordingFolder::label`.
    RecordingLabel label = {};
};

/// The recordings in a file or below a folder, found from their first lines and read one at a time.
class RecordingFolder {
public:
    /// Tables in no known layout are passed over with a note. If nothing else is there, it throws UnknownLayout.
    explicit RecordingFolder(const std::filesystem::path& path, std::optional<ColumnMapping> mapping = {},
                             const Progress& progress = {});

    /// See `labelsOf`.
    void label(const std::string& pattern = defaultNamePattern);
    [[nodiscard]] std::string describePeople() const;

    [[nodiscard]] const std::vector<RecordingSource>& sources() const { return sources_; }
    /// What the sources' files lie below.
    [[nodiscard]] const std::filesystem::path& root() const { return root_; }
    /// The tables that hold no poses, such as event logs, and a note of one line on them.
    [[nodiscard]] const std::vector<std::filesystem::path>& otherTables() const { return otherTables_; }
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

    /// One source's recordings, labelled, with their notes. Any thread may call it.
    [[nodiscard]] Dataset read(std::size_t source, const Progress& progress = {}) const;

    /// Reads the sources in parallel, with no more in memory than there are threads. A fault is that of the first
    /// source that has one. Returns all the notes, this folder's included, through `foldNotes`.
    std::vector<std::string> forEach(const std::function<void(std::size_t source, Dataset read)>& use,
                                     const Progress& progress = {}) const;

private:
    std::filesystem::path root_;
    std::optional<ColumnMapping> mapping_;
    std::vector<RecordingSource> sources_;
    std::vector<std::filesystem::path> otherTables_;
    std::vector<std::string> notes_;
};

/// Notes that say the same of several files, as "FILE: remark", become one.
std::vector<std::string> foldNotes(const std::vector<std::string>& notes);

}  // namespace sightline
