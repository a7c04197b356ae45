#include "privacy/recording/table_preview.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include "core/arithmetic/median.h"
#include "privacy/recording/pose_table_reader.h"

namespace sightline {
namespace {

constexpr std::size_t previewLines = 2000;
constexpr std::size_t previewRows = 20;
constexpr std::size_t previewColumns = 500;

/// The one that finds the most numbers.
char likeliestSeparator(std::span<const std::string> lines) {
    std::vector<std::string_view> cells;
    return std::ranges::max(cellSeparators, {}, [&](char separator) {
        std::size_t numbers = 0;
        for (const std::string& line : lines.last(std::min(previewRows, lines.size()))) {
            splitCells(line, separator, cells);
            numbers += countNumbers(std::span(cells).first(std::min(cells.size(), previewColumns)));
        }
        return numbers;
    });
}

/// "HeadPos_X [cm]" becomes "head pos x cm".
QString wordsOf(const std::string& name) {
    static const QRegularExpression boundary("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+");
    return QString::fromStdString(name).replace(boundary, " ").toLower().simplified();
}

std::optional<Device> deviceInWords(const QString& words) {
    static const QRegularExpression left(R"(left|^l\b)");
    static const QRegularExpression right(R"(right|^r\b)");
    static const QRegularExpression other("eye|gaze|vel|acc");
    if (words.contains(other)) return std::nullopt;
    return words.contains(left) ? LeftHand : words.contains(right) ? RightHand : Head;
}

/// The first column of the device that fits each pattern, or nothing unless all are found.
std::vector<std::string> columnsLike(const std::vector<std::string>& columns, Device device,
                                     const QStringList& patterns) {
    std::vector<std::string> found;
    for (const QString& pattern : patterns) {
        const QRegularExpression wanted(pattern);
        const auto column = std::ranges::find_if(columns, [&](const std::string& name) {
            const QString words = wordsOf(name);
            return deviceInWords(words) == device && words.contains(wanted);
        });
        if (column == columns.end()) return {};
        found.push_back(*column);
    }
    return found;
}

QStringList patternsFor(const QString& pattern, const QString& letters) {
    QStringList patterns;
    for (const QChar letter : letters) patterns << pattern.arg(letter);
    return patterns;
}

}  // namespace

TablePreview previewTable(const std::filesystem::path& file) {
    TablePreview preview{file, {}, {}, {}};
    const std::string text = readTableText(file);
    for (std::string_view rest = text; !rest.empty() && preview.lines.size() < previewLines;) {
        preview.lines.emplace_back(takeLine(rest).substr(0, PoseTableReader::lineBytesLimit + 1));
    }
    const char separator = likeliestSeparator(preview.lines);
    const auto filled = [](const auto& row) {
        return std::ranges::count_if(row, [](const auto& cell) { return !cell.empty(); });
    };
    std::vector<std::string_view> cells;
    for (const std::string& line : preview.lines) {
        splitCells(line, separator, cells);
        cells.resize(std::min(cells.size(), previewColumns));
        if (const std::size_t numbers = countNumbers(cells);
            numbers >= 2 && 3 * numbers > static_cast<std::size_t>(filled(cells))) {
            preview.rows.emplace_back(cells.begin(), cells.end());
            if (preview.rows.size() == previewRows) break;
        } else if (preview.rows.empty() && filled(cells) > filled(preview.columns)) {
            preview.columns = splitHeader(line, separator);
        }
    }
    if (preview.rows.empty()) throw InputError(file, "holds no rows of numbers");
    if (filled(preview.columns) < filled(preview.rows.front()))
        preview.columns = numberedColumns(preview.rows.front().size());
    preview.columns.resize(std::min(preview.columns.size(), previewColumns));
    return preview;
}

ColumnMapping proposeMapping(const std::vector<std::string>& columns) {
    ColumnMapping mapping;
    const std::vector<std::string> time = columnsLike(columns, Head, {R"(time|stamp|^t\b|^m?sec)"});
    if (!time.empty()) mapping.time = time[0];
    for (const Device device : allDevices) {
        DeviceColumns& own = mapping.devices[device];
        own.position = columnsLike(columns, device,
                                   patternsFor(R"(^(?!.*(rot|quat|ori|euler|\bq|q\b)).*\b(p|t|pos)?%1\b)", "xyz"));
        own.rotation = columnsLike(columns, device, patternsFor(R"((q|quat\w*|rot\w*|ori\w*) ?%1\b)", "xyzw"));
        if (!own.rotation.empty()) continue;
        own.rotation = columnsLike(columns, device, {"yaw", "pitch", "roll"});
        if (own.rotation.empty())
            own.rotation = columnsLike(columns, device, patternsFor(R"((rot\w*|euler\w*) ?%1\b)", "yxz"));
        if (!own.rotation.empty()) mapping.rotationForm = RotationForm::EulerDegrees;
    }
    return mapping;
}

Recording readPreview(const TablePreview& preview, const ColumnMapping& mapping) {
    checkMapping(mapping);
    PoseTableReader reader(preview.file.filename(), mapping);
    Recording recording;
    for (const std::string& line : preview.lines) {
        const std::optional<Sample> sample = reader.read(line, &line != &preview.lines.back());
        if (sample) recording.trajectory.samples.push_back(*sample);
    }
    recording.notes = reader.finish();
    recording.trajectory.parts = reader.format()->parts();
    return recording;
}

std::vector<std::string> implausibilities(const Trajectory& trajectory) {
    std::vector<std::string> doubts;
    const TrajectorySummary summary = summarize(trajectory);
    if (summary.rateHz > 0 && (summary.rateHz < 2 || summary.rateHz > 2000)) {
        doubts.push_back(fmt::format("A rate of {:.3g} Hz is unusual: check the time's unit.", summary.rateHz));
    } else if (summary.seconds > 0 && summary.headPath / summary.seconds > 4) {
        doubts.push_back(
            fmt::format("The head moves at {:.3g} m/s: check the length unit.", summary.headPath / summary.seconds));
    }
    std::vector<double> uprightness;
    for (const Sample& sample : trajectory.samples) {
        if (sample.poses[Head]) uprightness.push_back((sample.poses[Head]->orientation * Eigen::Vector3d::UnitY()).y());
    }
    if (!uprightness.empty() && medianOf(uprightness) < std::cos(radians(50))) {
        doubts.emplace_back("The head is mostly far from upright: check the axes and the rotation.");
    }
    return doubts;
}

}  // namespace sightline
