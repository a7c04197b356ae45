#pragma once

#include "privacy/recording/recording.h"

namespace sightline {

class PoseTableReader;

/// A file's rows as they were logged. There is at least one, and their times may go back.
struct PoseFile {
    Trajectory trajectory;
    RecordingFile file = {};
    /// On the file's own clock, in seconds.
    double startTime = 0;
    std::vector<std::size_t> rowsBeforeHeaders = {};
    std::vector<std::string> notes = {};
};

/// A format that a column mapping cannot describe. A new one is a file here and a line in `specialKindOf`.
struct FileKind {
    /// From its extension, in lower case, and its first lines.
    bool (*recognises)(const std::string& extension, std::string_view start);
    PoseFile (*read)(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping,
                     const Progress& progress);
    /// Only the times and poses: no names, and no other joints or events.
    std::string (*write)(const Trajectory& trajectory, const RecordingFile& file);
};

FileKind bsorKind();
FileKind bvhKind();
FileKind kittiKind();
FileKind motiveKind();

/// Null for any other file, which is read as a plain table.
const FileKind* specialKindOf(const std::filesystem::path& path);

/// Throws UnknownLayout if the file's first lines show that it is no recording.
void requireKnownStart(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping);

PoseFile readPoseTable(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping,
                       const Progress& progress);
/// The rest of a table, through a reader that may have been given its format.
PoseFile readRows(PoseTableReader& reader, std::string_view text, const Progress& progress);
std::string writePoseTable(const Trajectory& trajectory, const RecordingFile& file);

/// For a kind that is no table: its poses with the name of their layout.
PoseFile poseFileOf(const std::string& layout, Trajectory trajectory, const std::filesystem::path& path);

}  // namespace sightline
