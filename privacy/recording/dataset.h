#pragma once

#include <span>

#include "core/settings/settings.h"
#include "privacy/recording/people.h"
#include "privacy/recording/recording.h"

namespace sightline {

struct Dataset {
    std::vector<Recording> recordings;
    /// The recordings' notes, and the files that were passed over.
    std::vector<std::string> notes;
    /// Made by `syntheticPopulation`, and to be labelled so wherever it is shown.
    bool synthetic = false;
};

/// Reads a file, or every recording below a folder, into memory. See `RecordingFolder`, which reads one at a time.
Dataset readDataset(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping = {},
                    const Progress& progress = {});

/// Throws if `dataset`, read from `path`, has more than one. Of one file's runs it takes the longest, with a note.
Recording onlyRecording(Dataset dataset, const std::filesystem::path& path);

/// Sets each recording's person and scene from its name; see `labelsOf`.
void labelRecordings(Dataset& dataset, const std::string& pattern = defaultNamePattern);

/// What the labels say, in a few words.
std::string describePeople(const Dataset& dataset);

/// Writes the recordings of one file, which are several where its clock restarted, to `file`.
void writeRuns(const std::filesystem::path& file, std::span<const Recording> runs, std::size_t fileIndex = 0);

/// Writes every recording below `folder`, under its own relative path and in its own format.
void writeDataset(const std::filesystem::path& folder, const Dataset& dataset, const Progress& progress = {});

/// How the commands and the studio are told to read recordings.
struct ReadSettings {
    std::filesystem::path mappingFile = {};
    std::string names = defaultNamePattern;
    std::optional<double> rateHz = {};
    /// "auto", or what overrules the layout's.
    std::string lengthUnit = "auto";

    SettingList describe();
    /// Without `names`, for a command that needs no people.
    SettingList describeFormat();
    /// The mapping file's, amended by the rate and the length unit.
    [[nodiscard]] std::optional<ColumnMapping> mapping() const;
};

/// `readDataset`, then `labelRecordings`.
Dataset readLabelledDataset(const std::filesystem::path& path, const ReadSettings& settings = {},
                            const Progress& progress = {});

}  // namespace sightline
