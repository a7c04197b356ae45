#include "privacy/recording/recording.h"

#include <fmt/format.h>

#include <QString>
#include <QStringEncoder>
#include <QTextStream>

#include "core/files/files.h"
#include "privacy/recording/dataset.h"
#include "privacy/recording/device_files.h"
#include "privacy/recording/placeholders.h"
#include "privacy/recording/pose_table_reader.h"
#include "privacy/recording/pose_table_writer.h"

namespace sightline {
namespace {

struct ReadTable {
    Trajectory trajectory;
    RecordingFile file;
    double startTime = 0;
};

/// The hand that the file's name gives to a table of one device whose columns do not name it.
std::optional<Device> handNamedByFile(const std::filesystem::path& path, const TableFormat& format) {
    const std::optional<DeviceFileName> name = parseDeviceFileName(path);
    const auto& devices = format.mapping.devices;
    if (!name || name->device == Head || !devices[LeftHand].empty() || !devices[RightHand].empty()) return std::nullopt;
    const bool saysHead = std::ranges::any_of(format.columns, [](const TableColumn& column) {
        return QString::fromStdString(column.name).contains("head", Qt::CaseInsensitive);
    });
    return saysHead ? std::nullopt : std::optional(name->device);
}

ReadTable readTable(const std::filesystem::path& folder, const std::filesystem::path& relativePath,
                    const std::optional<ColumnMapping>& mapping, std::vector<std::string>& notes,
                    const Progress& progress) {
    const std::string text = readTableText(folder / relativePath);
    PoseTableReader reader(folder / relativePath, mapping);
    ReadTable table;
    std::vector<Sample>& samples = table.trajectory.samples;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        const bool ended = line.data() + line.size() != text.data() + text.size();
        const std::optional<Sample> sample = reader.read(line, ended);
        if (!sample) continue;
        samples.push_back(*sample);
        constexpr std::size_t rowsToJudgeBy = 256;
        if (samples.size() == rowsToJudgeBy)
            samples.reserve(text.size() * (rowsToJudgeBy + 16) / (text.size() - rest.size()));
        if (samples.size() % 4096 == 0) progress.throwIfCancelled();
    }
    std::ranges::copy(reader.finish(), std::back_inserter(notes));
    table.file = {relativePath, *reader.format(), handNamedByFile(relativePath, *reader.format())};
    table.trajectory.parts = table.file.format.parts();
    table.startTime = reader.startTime();
    if (table.file.namedHand) {
        for (Sample& sample : samples) std::swap(sample.poses[Head], sample.poses[*table.file.namedHand]);
    }
    return table;
}

}  // namespace

std::string readTableText(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, 512 * megabyte);
    QTextStream stream(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    QStringEncoder toUtf8(QStringEncoder::Utf8);
    std::string text;
    text.reserve(bytes.size());
    // In pieces that stay in the cache: whole copies of a large file cost more than parsing it.
    while (!stream.atEnd()) text += QByteArray(toUtf8(stream.read(16'384))).toStdString();
    return text;
}

Recording makeRecording(const std::string& name, Trajectory trajectory) {
    Recording recording;
    recording.name = name;
    recording.files = {{name + ".csv", nativeFormat(summarize(trajectory).devices), {}}};
    recording.trajectory = std::move(trajectory);
    return recording;
}

Recording readRecordingFiles(const std::filesystem::path& folder,
                             const std::vector<std::filesystem::path>& relativePaths,
                             const std::optional<ColumnMapping>& mapping, const Progress& progress) {
    Recording recording;
    const std::filesystem::path& firstPath = relativePaths.front();
    ReadTable first = readTable(folder, firstPath, mapping, recording.notes, progress);
    recording.name = relativePaths.size() > 1 ? parseDeviceFileName(firstPath)->recording
                                              : (firstPath.parent_path() / firstPath.stem()).generic_string();
    if (recording.name.empty()) recording.name = std::filesystem::weakly_canonical(folder).filename().string();
    recording.trajectory = std::move(first.trajectory);
    recording.files = {first.file};
    for (const std::filesystem::path& path : std::span(relativePaths).subspan(1)) {
        const ReadTable table = readTable(folder, path, mapping, recording.notes, progress);
        const Device hand = parseDeviceFileName(path)->device;
        if (recording.trajectory.tracks(hand) || table.trajectory.tracks(Head)) {
            throw InputError(folder / path,
                             "by its name it adds a hand to " + firstPath.string() + ", but both hold the same device");
        }
        joinHand(recording.trajectory, table.trajectory, hand, table.startTime - first.startTime);
        if (table.trajectory.tracks(hand) && !recording.trajectory.tracks(hand)) {
            throw InputError(folder / path, "none of its times is near a time in " + firstPath.string());
        }
        recording.files.push_back(table.file);
    }
    if (recording.trajectory.parts.positions) std::ranges::for_each(recording.trajectory.samples, dropPlaceholders);
    if (std::ranges::none_of(allDevices, [&](Device device) { return recording.trajectory.tracks(device); })) {
        throw InputError(folder / firstPath, "no row holds a whole pose");
    }
    return recording;
}

Recording readRecording(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping,
                        const Progress& progress) {
    return onlyRecording(readDataset(path, mapping, progress), path);
}

void writeRecordingFile(const std::filesystem::path& path, const Trajectory& trajectory, const RecordingFile& file) {
    const PoseTableWriter writer(file.format);
    std::string text = writer.header();
    for (Sample sample : trajectory.samples) {
        if (file.namedHand) sample.poses[Head] = sample.poses[*file.namedHand];
        writer.appendRow(sample, text);
    }
    writeFileAtomically(path, text);
}

}  // namespace sightline
