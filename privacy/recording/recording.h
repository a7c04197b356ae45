#pragma once

#include <filesystem>

#include "core/base/progress.h"
#include "privacy/recording/header_search.h"
#include "privacy/recording/table_format.h"

namespace sightline {

struct RecordingFile {
    /// Below the folder that was opened, or just the file's name.
    std::filesystem::path relativePath;
    TableFormat format;
    /// Set where the file's name, and not its header, says that it holds a hand.
    std::optional<Device> namedHand;
};

struct Recording {
    /// Its file's relative path without the extension; for a file per device, what their paths share.
    std::string name;
    /// Empty until `labelRecordings` reads them from the name.
    std::string scene;
    std::string person;
    Trajectory trajectory;
    /// One, or one for each device.
    std::vector<RecordingFile> files;
    /// What its owner should be told about how it was read.
    std::vector<std::string> notes;
};

/// A recording that is not from a file. It saves as `name`.csv in the NTHU layout.
Recording makeRecording(const std::string& name, Trajectory trajectory);

/// Reads one file, or a folder that holds one recording as a file per device.
/// Throws UnknownLayout if it needs a mapping, and InputError for any other fault.
Recording readRecording(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping = {},
                        const Progress& progress = {});

/// Reads one file, or a head's file followed by the hands' files, which are matched to its rows by time.
Recording readRecordingFiles(const std::filesystem::path& folder,
                             const std::vector<std::filesystem::path>& relativePaths,
                             const std::optional<ColumnMapping>& mapping, const Progress& progress);

/// The text of a table in UTF-8. Limit: 512 MB.
std::string readTableText(const std::filesystem::path& file);

/// Atomically writes the part of `trajectory` that `file` held, in that file's format.
void writeRecordingFile(const std::filesystem::path& path, const Trajectory& trajectory, const RecordingFile& file);

}  // namespace sightline
