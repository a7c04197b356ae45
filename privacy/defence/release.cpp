#include "privacy/defence/release.h"

#include <fmt/format.h>
#include <istream>
#include <ostream>

#include "privacy/defence/calibrate.h"
#include "privacy/recording/placeholders.h"
#include "privacy/recording/pose_table_reader.h"
#include "privacy/recording/pose_table_writer.h"

namespace sightline {

ReleaseTarget::ReleaseTarget(const std::filesystem::path& input, const std::filesystem::path& out, OutputRule rule)
    : rule_(std::move(rule)) {
    std::error_code ignored;
    rule_.inputs.push_back(input);
    if (input.empty() || is_directory(input, ignored)) {
        folder_.emplace(out, rule_, OutputFolder::Kind::Recordings);
        return;
    }
    file_ = is_directory(out, ignored) || !out.has_filename() ? out / input.filename() : out;
    rule_.requireWritable(file_);
}

void ReleaseTarget::add(const Dataset& released, const Progress& progress) const {
    if (folder_) return writeDataset(folder_->draft(), released, progress);
    writeRuns(file_, released.recordings);
}

std::vector<std::string> ReleaseTarget::save(const Dataset& released, const Progress& progress) {
    add(released, progress);
    return commit();
}

std::vector<std::string> ReleaseTarget::commit() {
    if (!folder_) {
        rule_.markAsOwn(file_);
        return {};
    }
    const std::size_t others = folder_->commit();
    if (others == 0) return {};
    return {fmt::format("the output folder also holds {} files that {} did not write", others, rule_.command)};
}

DisturbReport disturbFolder(const RecordingFolder& folder, const DisturbSettings& settings, ReleaseTarget& target,
                            const Progress& progress) {
    const Calibration calibration = calibrationOf(settings);
    DisturbTally tally(settings);
    std::vector<std::string> notes = folder.forEach(
        [&](std::size_t source, Dataset runs) {
            for (Recording& run : runs.recordings) {
                Disturbed disturbed = disturbRecording(run, settings, calibration, progress);
                tally.add(source, run.trajectory, disturbed);
                run.trajectory = std::move(disturbed.trajectory);
            }
            progress.throwIfCancelled();
            target.add(runs);
        },
        progress);
    std::ranges::copy(tally.notes(false), std::back_inserter(notes));
    std::ranges::copy(target.commit(), std::back_inserter(notes));
    return {tally.toJson(), notes};
}

void disturbStream(std::istream& in, std::ostream& out, const DisturbSettings& settings,
                   const std::optional<ColumnMapping>& mapping, const std::function<void(const std::string&)>& warn) {
    PoseTableReader reader("standard input", mapping);
    std::optional<Disturber> disturber;
    std::optional<double> announcedFloor;
    std::ranges::for_each(releaseNotes(settings, {}), warn);
    std::optional<PoseTableWriter> writer;
    // One byte more than the reader takes, so that it refuses a longer line, and one for the terminator.
    std::vector<char> buffer(PoseTableReader::lineBytesLimit + 2);
    std::string text;
    while (in.getline(buffer.data(), std::ssize(buffer)).gcount() > 0) {
        std::string_view line(buffer.data(), in.gcount() - (in.good() ? 1 : 0));
        if (constexpr std::string_view mark = "\uFEFF"; line.starts_with(mark)) line.remove_prefix(mark.size());
        if (line.ends_with('\r')) line.remove_suffix(1);
        std::optional<Sample> sample = reader.read(line, in.good());
        if (!reader.format()) continue;
        const TableFormat& format = *reader.format();
        text.clear();
        if (!writer || writer->decimalMark() != format.decimalMark) writer.emplace(format);
        if (!disturber) {
            if (mechanismNamed(settings.mechanism).followsBody && format.mapping.devices[Head].empty()) {
                throw InputError("standard input", settings.mechanism + " needs the head's poses");
            }
            disturber.emplace(settings, format.parts(), calibrationOf(settings), devicesOf(format));
            text = writer->header();
        }
        if (sample && format.parts().positions) dropPlaceholders(*sample);
        if (sample) writer->appendRow(disturber->disturb(*sample), text);
        if (!(out << text << std::flush)) throw std::runtime_error("cannot write to standard output");
        if (disturber->guessedFloor() != announcedFloor) {
            announcedFloor = disturber->guessedFloor();
            warn(releaseNotes(settings, {*announcedFloor}).front());
        }
    }
    std::ranges::for_each(reader.finish(), warn);
}

}  // namespace sightline
