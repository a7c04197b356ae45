#include "privacy/defence/release.h"

#include <istream>
#include <ostream>

#include "privacy/defence/calibrate.h"
#include "privacy/recording/placeholders.h"
#include "privacy/recording/pose_table_reader.h"
#include "privacy/recording/pose_table_writer.h"

namespace sightline {
namespace {

namespace fs = std::filesystem;

bool liesWithin(const fs::path& path, const fs::path& folder) {
    std::error_code ignored;
    const fs::path relative = fs::relative(fs::absolute(path), fs::absolute(folder), ignored);
    return !relative.empty() && *relative.begin() != "..";
}

}  // namespace

void refuseToOverwrite(const fs::path& input, const fs::path& out) {
    std::error_code ignored;
    if (fs::equivalent(input, out, ignored)) throw InputError(out, "is the input, which is never overwritten");
}

void saveRelease(const Dataset& released, const fs::path& input, const fs::path& out, const Progress& progress) {
    std::error_code ignored;
    if (!fs::is_directory(input, ignored)) {
        const Recording& recording = released.recordings.at(0);
        const fs::path file = fs::is_directory(out, ignored) || !out.has_filename() ? out / input.filename() : out;
        refuseToOverwrite(input, file);
        writeRecordingFile(file, recording.trajectory, recording.files.at(0));
        return;
    }
    for (const Recording& recording : released.recordings) {
        for (const RecordingFile& file : recording.files) {
            refuseToOverwrite(input / file.relativePath, out / file.relativePath);
            if (liesWithin(out / file.relativePath, input)) {
                throw InputError(
                    out, "would put released files among the true ones. Choose a folder outside " + input.string());
            }
        }
    }
    writeDataset(out, released, progress);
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
            disturber.emplace(settings, format.parts(), calibrationOf(settings));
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
