#include "privacy/recording/kinds/file_kind.h"
#include "privacy/recording/pose_table_reader.h"
#include "privacy/recording/pose_table_writer.h"

namespace sightline {

PoseFile readRows(PoseTableReader& reader, std::string_view text, const Progress& progress) {
    reader.allowTimeToGoBack();
    PoseFile table;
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
    table.notes = reader.finish();
    table.file.format = *reader.format();
    table.trajectory.parts = table.file.format.parts();
    table.startTime = reader.startTime();
    table.rowsBeforeHeaders = reader.rowsBeforeHeaders();
    return table;
}

PoseFile readPoseTable(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping,
                       const Progress& progress) {
    PoseTableReader reader(path, mapping);
    return readRows(reader, readTableText(path), progress);
}

std::string writePoseTable(const Trajectory& trajectory, const RecordingFile& file) {
    const PoseTableWriter writer(file.format);
    std::string text = writer.header();
    double lastTime = 0;
    for (Sample sample : trajectory.samples) {
        if (sample.time < std::exchange(lastTime, sample.time)) text += writer.header();
        if (file.namedHand) sample.poses[Head] = sample.poses[*file.namedHand];
        writer.appendRow(sample, text);
    }
    return text;
}

}  // namespace sightline
