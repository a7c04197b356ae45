#pragma once

#include "privacy/recording/dataset.h"

class QWidget;

namespace sightline {

class Job;

/// `mappingFile` is the column mapping that it was read with, if any.
using DatasetOpened = std::function<void(Dataset dataset, const std::filesystem::path& mappingFile)>;
using RecordingOpened = std::function<void(Recording recording, const std::filesystem::path& mappingFile)>;

/// Reads a file or folder in `job`, and asks for a column mapping if its layout is unknown.
/// `done` is not called if it fails or is cancelled. `job` must live as long as `parent`.
void openDataset(QWidget* parent, Job& job, const std::filesystem::path& path, const std::filesystem::path& mappingFile,
                 const DatasetOpened& done);

/// Like `openDataset`, but first asks for a mapping of `table`, which is one of its files.
void remapDataset(QWidget* parent, Job& job, const std::filesystem::path& path, const std::filesystem::path& table,
                  const ColumnMapping& start, const DatasetOpened& done);

/// The same for one recording, in a job of its own that shows its errors.
void openRecording(QWidget* parent, const std::filesystem::path& path, const RecordingOpened& done);

/// For file dialogs.
inline constexpr const char* recordingFilter = "Recordings (*.csv *.tsv *.txt);;All files (*)";

}  // namespace sightline
