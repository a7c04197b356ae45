#include "privacy/recording/dataset.h"

#include <fmt/format.h>

#include <QDirIterator>
#include <QRegularExpression>
#include <atomic>

#include "core/process/parallel.h"
#include "privacy/recording/device_files.h"

namespace sightline {
namespace {

std::vector<std::filesystem::path> tablesBelow(const std::filesystem::path& folder) {
    const QDir root(folder);
    std::vector<std::filesystem::path> paths;
    // Name filters ignore letter case, and hidden files such as macOS's ._ copies are left out.
    QDirIterator files(root.path(), {"*.csv", "*.tsv", "*.txt"}, QDir::Files,
                       QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
    while (files.hasNext())
        paths.emplace_back(root.relativeFilePath(files.nextFileInfo().absoluteFilePath()).toStdString());
    std::ranges::sort(paths);
    return paths;
}

QRegularExpression nameExpression(const std::string& pattern) {
    QString text = QRegularExpression::escape(QString::fromStdString(pattern));
    text.replace(R"(\{person\})", "(?<person>[^/]+)")
        .replace(R"(\{scene\})", "(?<scene>[^/]+)")
        .replace(R"(\*)", "[^/]*");
    QRegularExpression expression("(?:^|/)" + text + "$");
    if (!expression.isValid() || !text.contains("<person>")) {
        throw InputError(
            fmt::format("the name pattern \"{}\" must hold {{person}} once, and {{scene}} at most once", pattern));
    }
    return expression;
}

}  // namespace

Dataset readDataset(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping,
                    const Progress& progress) {
    std::error_code ignored;
    const bool isFolder = std::filesystem::is_directory(path, ignored);
    const auto groups = groupDeviceFiles(isFolder ? tablesBelow(path) : std::vector{path.filename()});
    const std::filesystem::path folder = isFolder ? path : path.parent_path();
    if (groups.empty()) throw InputError(path, "holds no .csv, .tsv or .txt file");

    // Faults are kept and raised in the files' order, so that the message does not depend on the threads.
    std::vector<Recording> recordings(groups.size());
    std::vector<std::exception_ptr> faults(groups.size());
    std::atomic<int> done = 0;
    parallelFor(static_cast<int>(groups.size()), [&](int i) {
        try {
            recordings[i] = readRecordingFiles(folder, groups[i], mapping, progress);
        } catch (const InputError&) {
            faults[i] = std::current_exception();
        }
        progress.report(++done / static_cast<double>(groups.size()), "Reading recordings");
    });

    Dataset dataset;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        try {
            if (faults[i]) std::rethrow_exception(faults[i]);
            std::ranges::copy(recordings[i].notes, std::back_inserter(dataset.notes));
            dataset.recordings.push_back(std::move(recordings[i]));
        } catch (const UnknownLayout& unknown) {
            dataset.notes.push_back(fmt::format("passed over {}", unknown.what()));
        }
    }
    if (dataset.recordings.empty()) {
        // The largest table is the likeliest to be a recording, and so the one to ask a mapping for.
        const auto size = [&](const auto& group) {
            return std::filesystem::file_size(folder / group.front(), ignored);
        };
        std::rethrow_exception(faults[std::ranges::max_element(groups, {}, size) - groups.begin()]);
    }
    return dataset;
}

Recording onlyRecording(Dataset dataset, const std::filesystem::path& path) {
    if (dataset.recordings.size() > 1) {
        throw InputError(path, fmt::format("holds {} recordings; choose one", dataset.recordings.size()));
    }
    dataset.recordings[0].notes = dataset.notes;
    return std::move(dataset.recordings[0]);
}

void labelRecordings(Dataset& dataset, const std::string& pattern) {
    const QRegularExpression expression = nameExpression(pattern);
    for (Recording& recording : dataset.recordings) {
        const QRegularExpressionMatch match = expression.match(QString::fromStdString(recording.name));
        if (!match.hasMatch()) {
            throw InputError(fmt::format(
                R"(the name "{}" does not fit "{}". Say where names hold the person, as in --names "{{person}}/{{scene}}")",
                recording.name, pattern));
        }
        recording.person = match.captured("person").toStdString();
        recording.scene = match.captured("scene").toStdString();
    }
}

void writeDataset(const std::filesystem::path& folder, const Dataset& dataset, const Progress& progress) {
    std::atomic<int> done = 0;
    parallelFor(static_cast<int>(dataset.recordings.size()), [&](int i) {
        const Recording& recording = dataset.recordings[i];
        for (const RecordingFile& file : recording.files) {
            writeRecordingFile(folder / file.relativePath, recording.trajectory, file);
        }
        progress.report(++done / static_cast<double>(dataset.recordings.size()), "Writing recordings");
    });
}

SettingList ReadSettings::describe() {
    return {
        Setting("mapping", &mappingFile, "Column mapping", "A saved column mapping, for tables in no known layout."),
        Setting("names", &names, "File names", "Where a recording's path names its person and its scene or session.")
            .suggesting({defaultNamePattern, "{person}_{scene}", "{person}/{scene}", "{scene}/{person}", "{person}"})};
}

std::optional<ColumnMapping> ReadSettings::mapping() const {
    return mappingFile.empty() ? std::nullopt : std::optional(loadMapping(mappingFile));
}

Dataset readLabelledDataset(const std::filesystem::path& path, const ReadSettings& settings, const Progress& progress) {
    Dataset dataset = readDataset(path, settings.mapping(), progress);
    labelRecordings(dataset, settings.names);
    return dataset;
}

}  // namespace sightline
