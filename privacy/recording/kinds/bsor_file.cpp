// Beat Saber Open Replay, version 1 (github.com/BeatLeader/BS-Open-Replay): little-endian, in Unity's frame.
#include <fmt/format.h>

#include <QDataStream>
#include <QIODevice>
#include <QtEndian>

#include "core/files/files.h"
#include "privacy/recording/file_frame.h"
#include "privacy/recording/kinds/file_kind.h"

namespace sightline {
namespace {

constexpr qint32 bsorMagic = 0x442d3d69;
enum BsorSection : quint8 { BsorInfo, BsorFrames, BsorNotes, BsorWalls, BsorHeights, BsorPauses };
/// The info section is these strings, the score, more strings, and a tail of five floats and a bool.
constexpr int stringsBeforeScore = 13;
constexpr int stringsAfterScore = 3;
constexpr int infoTailBytes = 21;
constexpr int frameBytes = 8 + 3 * 28;

void useBsorNumbers(QDataStream& stream) {
    stream.setByteOrder(QDataStream::LittleEndian);
    stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
}

template <typename Value>
Value takeValue(QDataStream& stream) {
    Value value{};
    stream >> value;
    return value;
}

/// Some recorders count a name's characters, not its bytes. So a string runs on until a likely length follows.
void skipBsorStrings(QDataStream& stream, int count) {
    constexpr qint32 longest = 1000;
    for (int index = 0; index < count; ++index) {
        const auto length = takeValue<qint32>(stream);
        if (length < 0 || stream.skipRawData(length) != length) stream.setStatus(QDataStream::ReadCorruptData);
        for (int extra = 0; index + 1 < count && extra < 3 * std::min(length, longest); ++extra) {
            const QByteArray next = stream.device()->peek(4);
            if (next.size() < 4 || qFromLittleEndian<quint32>(next.data()) <= longest) break;
            stream.skipRawData(1);
        }
    }
}

PoseFile readBsor(const std::filesystem::path& path, const std::optional<ColumnMapping>& /*mapping*/,
                  const Progress& progress) {
    QDataStream stream(QByteArray::fromStdString(readFile(path, 512 * megabyte)));
    useBsorNumbers(stream);
    if (takeValue<qint32>(stream) != bsorMagic) throw InputError(path, "does not start as a Beat Saber replay does");
    if (const int version = takeValue<quint8>(stream); version != 1) {
        throw InputError(path, fmt::format("is a replay of version {}, and Sightline reads version 1", version));
    }
    const bool infoFirst = takeValue<quint8>(stream) == BsorInfo;
    skipBsorStrings(stream, stringsBeforeScore);
    takeValue<qint32>(stream);
    skipBsorStrings(stream, stringsAfterScore);
    stream.skipRawData(infoTailBytes);
    if (!infoFirst || takeValue<quint8>(stream) != BsorFrames || stream.status() != QDataStream::Ok) {
        throw InputError(path, "its info section is damaged");
    }
    const auto count = takeValue<quint32>(stream);
    if (count > stream.device()->bytesAvailable() / frameBytes)
        throw InputError(path, fmt::format("is cut short of its {} frames", count));

    const FileFrame frame{ColumnMapping()};
    Trajectory trajectory;
    trajectory.samples.resize(count);
    for (Sample& sample : trajectory.samples) {
        progress.throwIfCancelled();
        sample.time = takeValue<float>(stream);
        if (!(std::abs(sample.time) < 1e7))
            throw InputError(path, fmt::format("frame {}", &sample - trajectory.samples.data() + 1),
                             "its time is not a number of seconds");
        takeValue<qint32>(stream);
        for (std::optional<Pose>& pose : sample.poses) {
            Eigen::Vector<double, 7> numbers;
            for (double& number : numbers) number = takeValue<float>(stream);
            if (!(numbers.norm() < 1e7) || numbers.tail<4>().norm() < 1e-6) continue;
            pose = {frame.readPosition(numbers.head<3>()), frame.readRotation(numbers.tail<4>().normalized())};
        }
    }
    return poseFileOf("bsor", std::move(trajectory), path);
}

/// The player, the height, the frame rate and the notes that were cut would all identify, so they are left empty.
std::string writeBsor(const Trajectory& trajectory, const RecordingFile& /*file*/) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    useBsorNumbers(stream);
    stream << bsorMagic << quint8{1} << quint8{BsorInfo};
    const QByteArray info(4 * (stringsBeforeScore + 1 + stringsAfterScore) + infoTailBytes, 0);
    stream.writeRawData(info.data(), static_cast<int>(info.size()));
    stream << quint8{BsorFrames} << static_cast<qint32>(trajectory.samples.size());
    const FileFrame frame{ColumnMapping()};
    for (const Sample& sample : trajectory.samples) {
        stream << sample.time << qint32{0};
        for (const std::optional<Pose>& pose : sample.poses) {
            Eigen::Vector<double, 7> numbers = Eigen::Vector<double, 7>::Zero();
            if (pose) numbers << frame.writePosition(pose->position), frame.writeRotation(pose->orientation);
            for (const double number : numbers) stream << number;
        }
    }
    for (const quint8 section : {BsorNotes, BsorWalls, BsorHeights, BsorPauses}) stream << section << qint32{0};
    return bytes.toStdString();
}

}  // namespace

FileKind bsorKind() {
    return {[](const std::string& extension, std::string_view) { return extension == ".bsor"; }, readBsor, writeBsor};
}

}  // namespace sightline
