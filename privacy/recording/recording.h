#pragma once

#include <filesystem>

#include "core/base/progress.h"
#include "privacy/recording/header_search.h"
#include "privacy/recording/table_format.h"

namespace sightline {

struct FileKind;

struct RecordingFile {
    /// Below the folder that was opened, or just the file's name.
    std::filesystem::path relativePath;
    TableFormat format;
    /// Set where the file's name, and not its header, says that it holds a hand.
    std::optional<Device> namedHand;
    /// Null for a plain table. Any other kind takes only its name and units from `format`.
    const FileKind* kind = nullptr;
    /// For BVH, whose lengths may be in any unit.
    double metresPerUnit = 1;
};

struct Recording {
    /// Its file's relative path without the extension; for a file per device, what their paths share.
    /// Where a clock restarted, the later recordings end in " (run 2)" and so on.
    std::string name;
    /// Empty until `labelRecordings` reads them from the name.
    std::string scene;
    std::string person;
    Trajectory trajectory;
    /// One, or one for each device.
    std::vector<RecordingFile> files;
    /// What its owner should be told about how it was read.
    std::vector<std::string> notes;
    /// Its time 0 on its file's own clock, in seconds.
    double startTime = 0;
};

/// A recording that is not from a file. It saves as `name`.csv in the NTHU layout.
Recording makeRecording(const std::string& name, Trajectory trajectory);

/// Reads one file, or a folder that holds one recording as a file per device.
/// Throws UnknownLayout if it needs a mapping, and InputError for any other fault.
Recording readRecording(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping = {},
                        const Progress& progress = {});

/// Reads one file, or a head's file followed by the hands' files, which are matched to its rows by time.
/// There is a recording for each run of the clock that holds poses.
std::vector<Recording> readRecordingFiles(const std::filesystem::path& folder,
                                          const std::vector<std::filesystem::path>& relativePaths,
                                          const std::optional<ColumnMapping>& mapping, const Progress& progress);

/// The name of the first recording in those files.
std::string recordingName(const std::filesystem::path& folder, const std::vector<std::filesystem::path>& relativePaths);

/// The text of a table in UTF-8. Limit: 512 MB.
std::string readTableText(const std::filesystem::path& file);

/// Atomically writes the part of `trajectory` that `file` held, in that file's format.
/// Its time may go back to 0, for runs that share the file.
void writeRecordingFile(const std::filesystem::path& path, const Trajectory& trajectory, const RecordingFile& file);

}  // namespace sightline
