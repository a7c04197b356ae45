#include "privacy/recording/recording.h"

#include <fmt/format.h>

#include <QString>
#include <QStringEncoder>
#include <QTextStream>

#include "core/files/files.h"
#include "privacy/recording/clock_repair.h"
#include "privacy/recording/dataset.h"
#include "privacy/recording/device_files.h"
#include "privacy/recording/kinds/file_kind.h"
#include "privacy/recording/placeholders.h"
#include "privacy/recording/unit_check.h"

namespace sightline {
namespace {

struct DeviceFile {
    RecordingFile file;
    std::vector<ClockRun> runs;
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

DeviceFile readDeviceFile(const std::filesystem::path& folder, const std::filesystem::path& relativePath,
                          const std::optional<ColumnMapping>& mapping, std::vector<std::string>& notes,
                          const Progress& progress) {
    const std::filesystem::path path = folder / relativePath;
    const FileKind* kind = specialKindOf(path);
    PoseFile read = (kind != nullptr ? kind->read : readPoseTable)(path, mapping, progress);
    read.file.relativePath = relativePath;
    read.file.kind = kind;
    if (kind == nullptr) read.file.namedHand = handNamedByFile(relativePath, read.file.format);
    if (const std::optional<Device> hand = read.file.namedHand) {
        for (Sample& sample : read.trajectory.samples) std::swap(sample.poses[Head], sample.poses[*hand]);
    }
    std::ranges::copy(read.notes, std::back_inserter(notes));
    std::vector<ClockRun> runs = mendClock(std::move(read.trajectory), read.rowsBeforeHeaders, path, notes);
    for (ClockRun& run : runs) run.startTime += read.startTime;
    return {read.file, std::move(runs)};
}

/// Runs are paired from the last, since a logger that starts late misses the first.
void addHandFile(DeviceFile& head, const DeviceFile& other, const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / other.file.relativePath;
    const Device hand = parseDeviceFileName(path)->device;
    auto source = other.runs.rbegin();
    for (auto run = head.runs.rbegin(); run != head.runs.rend() && source != other.runs.rend(); ++run, ++source) {
        if (run->trajectory.tracks(hand) || source->trajectory.tracks(Head)) {
            throw InputError(path, "by its name it adds a hand to " + head.file.relativePath.string() +
                                       ", but both hold the same device");
        }
        joinHand(run->trajectory, source->trajectory, hand, source->startTime - run->startTime);
        if (source->trajectory.tracks(hand) && !run->trajectory.tracks(hand)) {
            throw InputError(path, "none of its times is near a time in " + head.file.relativePath.string());
        }
    }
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

std::string recordingName(const std::filesystem::path& folder,
                          const std::vector<std::filesystem::path>& relativePaths) {
    const std::filesystem::path& first = relativePaths.front();
    const std::string name = relativePaths.size() > 1 ? parseDeviceFileName(first)->recording
                                                      : (first.parent_path() / first.stem()).generic_string();
    return name.empty() ? weakly_canonical(folder).filename().string() : name;
}

std::vector<Recording> readRecordingFiles(const std::filesystem::path& folder,
                                          const std::vector<std::filesystem::path>& relativePaths,
                                          const std::optional<ColumnMapping>& mapping, const Progress& progress) {
    const std::filesystem::path firstPath = folder / relativePaths.front();
    std::vector<std::string> notes;
    DeviceFile first = readDeviceFile(folder, relativePaths.front(), mapping, notes, progress);
    std::vector<RecordingFile> files{first.file};
    for (const std::filesystem::path& path : std::span(relativePaths).subspan(1)) {
        const DeviceFile other = readDeviceFile(folder, path, mapping, notes, progress);
        addHandFile(first, other, folder);
        files.push_back(other.file);
    }

    std::vector<Recording> recordings;
    for (ClockRun& run : first.runs) {
        dropPlaceholders(run.trajectory);
        if (std::ranges::none_of(allDevices, [&](Device device) { return run.trajectory.tracks(device); })) continue;
        requireHumanScale(run.trajectory, first.file.format.mapping, firstPath);
        const std::string ending = recordings.empty() ? "" : fmt::format(" (run {})", recordings.size() + 1);
        recordings.push_back({recordingName(folder, relativePaths) + ending,
                              {},
                              {},
                              std::move(run.trajectory),
                              files,
                              {},
                              run.startTime});
    }
    if (recordings.empty()) throw InputError(firstPath, "no row holds a whole pose");
    if (first.runs.size() > 1) {
        notes.push_back(fmt::format("{}: its clock restarts. Of its {} runs, each that holds poses is a recording: {}",
                                    firstPath.string(), first.runs.size(), recordings.size()));
    }
    recordings.front().notes = std::move(notes);
    return recordings;
}

Recording readRecording(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping,
                        const Progress& progress) {
    return onlyRecording(readDataset(path, mapping, progress), path);
}

void writeRecordingFile(const std::filesystem::path& path, const Trajectory& trajectory, const RecordingFile& file) {
    writeFileAtomically(path, (file.kind != nullptr ? file.kind->write : writePoseTable)(trajectory, file));
}

}  // namespace sightline
