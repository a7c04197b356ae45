#include "privacy/recording/dataset.h"

#include <fmt/format.h>

#include <atomic>

#include "core/process/parallel.h"
#include "privacy/recording/recording_folder.h"

namespace sightline {
namespace {

bool shareFiles(const Recording& one, const Recording& other) {
    return !one.files.empty() && !other.files.empty() && one.files[0].relativePath == other.files[0].relativePath;
}

/// The recordings in groups that share their files.
template <typename Item>
std::vector<std::span<Item>> runsByFile(std::span<Item> recordings) {
    std::vector<std::span<Item>> groups;
    for (auto first = recordings.begin(); first != recordings.end();) {
        const auto end =
            std::find_if(first + 1, recordings.end(), [&](Item& each) { return !shareFiles(each, *first); });
        groups.emplace_back(std::exchange(first, end), end);
    }
    return groups;
}

Dataset readAll(const RecordingFolder& folder, const Progress& progress) {
    std::vector<std::vector<Recording>> bySource(folder.sources().size());
    Dataset dataset;
    dataset.notes = folder.forEach(
        [&](std::size_t source, Dataset read) { bySource[source] = std::move(read.recordings); }, progress);
    for (std::vector<Recording>& runs : bySource) std::ranges::move(runs, std::back_inserter(dataset.recordings));
    return dataset;
}

}  // namespace

Dataset readDataset(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping,
                    const Progress& progress) {
    return readAll(RecordingFolder(path, mapping, progress), progress);
}

Dataset readLabelledDataset(const std::filesystem::path& path, const ReadSettings& settings, const Progress& progress) {
    RecordingFolder folder(path, settings.mapping(), progress);
    folder.label(settings.names);
    return readAll(folder, progress);
}

Recording onlyRecording(Dataset dataset, const std::filesystem::path& path) {
    if (runsByFile(std::span(dataset.recordings)).size() > 1) {
        throw InputError(path, fmt::format("holds {} recordings; choose one", dataset.recordings.size()));
    }
    Recording& longest = *std::ranges::max_element(dataset.recordings, {},
                                                   [](const Recording& run) { return run.trajectory.seconds(); });
    longest.notes = dataset.notes;
    if (dataset.recordings.size() > 1) longest.notes.push_back("the longest is used: " + longest.name);
    return std::move(longest);
}

void labelRecordings(Dataset& dataset, const std::string& pattern) {
    const auto groups = runsByFile(std::span(dataset.recordings));
    std::vector<std::string> names;
    names.reserve(groups.size());
    for (const std::span<Recording> runs : groups) names.push_back(runs.front().name);
    const std::vector<RecordingLabel> labels = labelsOf(names, pattern);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (Recording& run : groups[i]) std::tie(run.person, run.scene) = std::tie(labels[i].person, labels[i].scene);
    }
}

std::string describePeople(const Dataset& dataset) {
    std::vector<RecordingLabel> labels;
    labels.reserve(dataset.recordings.size());
    for (const Recording& recording : dataset.recordings) labels.push_back({recording.person, recording.scene});
    return describePeople(labels);
}

void writeRuns(const std::filesystem::path& file, std::span<const Recording> runs, std::size_t fileIndex) {
    const RecordingFile& format = runs.front().files.at(fileIndex);
    if (runs.size() == 1) return writeRecordingFile(file, runs.front().trajectory, format);
    Trajectory joined{{}, runs.front().trajectory.parts};
    for (const Recording& run : runs) std::ranges::copy(run.trajectory.samples, std::back_inserter(joined.samples));
    writeRecordingFile(file, joined, format);
}

void writeDataset(const std::filesystem::path& folder, const Dataset& dataset, const Progress& progress) {
    const auto groups = runsByFile(std::span(dataset.recordings));
    std::atomic<int> done = 0;
    parallelFor(static_cast<int>(groups.size()), [&](int i) {
        const std::vector<RecordingFile>& files = groups[i].front().files;
        for (std::size_t file = 0; file < files.size(); ++file)
            writeRuns(folder / files[file].relativePath, groups[i], file);
        progress.report(++done / static_cast<double>(groups.size()), "Writing recordings");
    });
}

SettingList ReadSettings::describe() {
    return describeFormat() + SettingList{Setting("names", &names, "File names",
                                                  "Where a recording's path names its person and its scene or session.")
                                              .suggesting({defaultNamePattern, "{scene}_{person}", "{person}_{scene}",
                                                           "{person}/{scene}", "{scene}/{person}", "{person}"})};
}

SettingList ReadSettings::describeFormat() {
    return {
        Setting("mapping", &mappingFile, "Column mapping", "A saved column mapping, for tables in no known layout."),
        Setting("rate", &rateHz, "Rate", "For poses that have no times, such as KITTI's.")
            .in("Hz")
            .between(0.1, 1e5)
            .advanced(),
        Setting("length_unit", &lengthUnit, "Length unit", "Where it is not the layout's own.")
            .oneOf({"auto", "m", "cm", "mm"})
            .advanced()};
}

std::optional<ColumnMapping> ReadSettings::mapping() const {
    if (mappingFile.empty() && !rateHz && lengthUnit == "auto") return std::nullopt;
    ColumnMapping mapping = mappingFile.empty() ? ColumnMapping() : loadMapping(mappingFile);
    if (rateHz && mapping.time.empty()) mapping.rateHz = rateHz;
    if (lengthUnit != "auto") {
        only(mapping.describe(), {"length_unit"})[0].setText(lengthUnit);
        mapping.lengthUnitGiven = true;
    }
    return mapping;
}

}  // namespace sightline
