#pragma once

#include "core/settings/settings.h"
#include "privacy/recording/recording.h"

namespace sightline {

struct Dataset {
    std::vector<Recording> recordings;
    /// The recordings' notes, and the files that were passed over.
    std::vector<std::string> notes;
    /// Made by `syntheticPopulation`, and to be labelled so wherever it is shown.
    bool synthetic = false;
};

inline constexpr const char* defaultNamePattern = "{scene}_{person}";

/// Reads a file, or every .csv, .tsv and .txt recording below a folder. Tables in no known layout are passed over with
/// a note; if nothing else is there, it throws UnknownLayout.
Dataset readDataset(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping = {},
                    const Progress& progress = {});

/// Throws if `dataset`, read from `path`, has more than one.
Recording onlyRecording(Dataset dataset, const std::filesystem::path& path);

/// Sets each recording's person and scene from the end of its name, by a pattern such as "{person}/{scene}".
/// In the pattern, * stands for any other text. Throws if a name does not fit.
void labelRecordings(Dataset& dataset, const std::string& pattern = defaultNamePattern);

/// Writes every recording below `folder`, under its own relative path and in its own format.
void writeDataset(const std::filesystem::path& folder, const Dataset& dataset, const Progress& progress = {});

/// How the commands and the studio are told to read recordings.
struct ReadSettings {
    std::filesystem::path mappingFile;
    std::string names = defaultNamePattern;

    SettingList describe();
    [[nodiscard]] std::optional<ColumnMapping> mapping() const;
};

/// `readDataset`, then `labelRecordings`.
Dataset readLabelledDataset(const std::filesystem::path& path, const ReadSettings& settings = {},
                            const Progress& progress = {});

}  // namespace sightline
