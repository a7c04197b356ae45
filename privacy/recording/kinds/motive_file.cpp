// OptiTrack Motive's CSV export: a line of facts, rows that say whose each column is, then the frames. Y is up.
#include <fmt/format.h>

#include <map>

#include "privacy/recording/kinds/body_part.h"
#include "privacy/recording/kinds/file_kind.h"
#include "privacy/recording/pose_table_reader.h"
#include "privacy/recording/pose_table_writer.h"

namespace sightline {
namespace {

const QStringList motiveUnits = {"meters", "centimeters", "millimeters"};

struct MotiveHeader {
    char separator = ',';
    std::size_t lines = 0;
    /// In lower case, but for the names.
    std::map<QString, QString> facts;
    QStringList types, names, quantities, components;
};

bool startsAsMotive(const std::string& /*extension*/, std::string_view start) {
    static const QRegularExpression firstLine(
        R"(^"?Format Version"?[,;\t])",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    return QString::fromUtf8(start).contains(firstLine);
}

MotiveHeader takeMotiveHeader(std::string_view& text, const std::filesystem::path& path) {
    MotiveHeader header;
    while (header.components.empty()) {
        if (text.empty() || header.lines > HeaderSearch::lineLimit)
            throw InputError(path, "its Motive header has no row that starts with Frame");
        const std::string_view line = takeLine(text);
        ++header.lines;
        const bool isFacts = startsAsMotive({}, line);
        if (isFacts) header.separator = line[line.find_first_of(",;\t")];
        QStringList cells;
        for (const std::string& cell : splitHeader(line, header.separator)) cells << QString::fromStdString(cell);
        const QStringList asWritten = cells;
        for (QString& cell : cells) cell = cell.toLower();
        for (int i = 0; isFacts && i + 1 < cells.size(); i += 2) header.facts[cells[i]] = cells[i + 1];
        if (cells.value(1) == "type") header.types = cells;
        if (cells.value(1) == "name") header.names = asWritten;
        if (cells.value(1).isEmpty() && cells.contains("position")) header.quantities = cells;
        if (cells.value(0) == "frame") header.components = cells;
    }
    while (header.components.back().isEmpty()) header.components.pop_back();
    return header;
}

/// Each rigid body's or bone's columns, by their numbers.
std::map<std::string, DeviceColumns> motiveBodies(const MotiveHeader& header) {
    std::map<std::string, DeviceColumns> bodies;
    for (int column = 2; column < header.components.size(); ++column) {
        if (header.types.value(column) != "rigid body" && header.types.value(column) != "bone") continue;
        const auto axis = QStringList{"x", "y", "z", "w"}.indexOf(header.components[column]);
        DeviceColumns& body = bodies
                                  .try_emplace(header.names.value(column).toStdString(),
                                               DeviceColumns{std::vector<std::string>(3), std::vector<std::string>(4)})
                                  .first->second;
        if (header.quantities.value(column) == "position" && axis >= 0 && axis < 3)
            body.position[axis] = std::to_string(column + 1);
        if (header.quantities.value(column) == "rotation" && axis >= 0)
            body.rotation[axis] = std::to_string(column + 1);
    }
    return bodies;
}

ColumnMapping motiveMapping(MotiveHeader header, const std::filesystem::path& path) {
    if (header.facts["rotation type"] != "quaternion")
        throw InputError(path, "its rotations are Euler angles. Export them from Motive as quaternions");
    if (header.facts["coordinate space"] == "local" && header.types.contains("bone"))
        throw InputError(path, "its bones are in local space. Export them from Motive in global space");
    const auto unit = motiveUnits.indexOf(header.facts["length units"]);
    if (unit < 0) throw InputError(path, "its Length Units are not meters, centimeters or millimeters");
    ColumnMapping mapping;
    mapping.name = "motive";
    mapping.time = "2";
    mapping.axes = "openxr";
    mapping.lengthUnit = static_cast<LengthUnit>(unit);
    mapping.lengthUnitGiven = true;
    const std::map<std::string, DeviceColumns> bodies = motiveBodies(header);
    std::vector<std::string> names;
    bool twice = false;
    for (const auto& [name, columns] : bodies) {
        names.push_back(name);
        const std::optional<Device> device =
            bodies.size() == 1 ? deviceOfBodyPart(name).value_or(Head) : deviceOfBodyPart(name);
        if (device) twice = !std::exchange(mapping.devices[*device], columns).empty() || twice;
    }
    if (twice || mapping.devices[Head].empty()) {
        throw InputError(
            path, fmt::format("it needs one body named Head or HMD, and at most one of each hand. It has: {:.300}",
                              fmt::format("{}", fmt::join(names, ", "))));
    }
    return mapping;
}

PoseFile readMotive(const std::filesystem::path& path, const std::optional<ColumnMapping>& /*mapping*/,
                    const Progress& progress) {
    const std::string text = readTableText(path);
    std::string_view rest = text;
    const MotiveHeader header = takeMotiveHeader(rest, path);
    if (header.components.size() > 10'000) throw InputError(path, "has more than 10,000 columns");
    std::optional<TableFormat> format =
        matchHeader(motiveMapping(header, path), numberedColumns(header.components.size())).format;
    if (!format) throw InputError(path, "a body lacks one of its seven columns of rotation and position");
    format->separator = header.separator;
    PoseTableReader reader(path, *format, header.lines);
    return readRows(reader, rest, progress);
}

std::string writeMotive(const Trajectory& trajectory, const RecordingFile& file) {
    ColumnMapping mapping = file.format.mapping;
    std::array<std::string, 4> rows{",Type", ",Name", ",", "Frame,Time (Seconds)"};
    std::size_t columns = 2;
    for (const Device device : allDevices) {
        if (std::exchange(mapping.devices[device], {}).empty()) continue;
        for (const char axis : std::string_view("XYZWXYZ")) {
            DeviceColumns& own = mapping.devices[device];
            const bool isRotation = own.rotation.size() < 4;
            (isRotation ? own.rotation : own.position).push_back(std::to_string(++columns));
            rows[0] += ",Rigid Body";
            rows[1] += fmt::format(",{}", bodyPartNames[device]);
            rows[2] += isRotation ? ",Rotation" : ",Position";
            rows[3] += {',', axis};
        }
    }
    QString unit = motiveUnits[static_cast<int>(mapping.lengthUnit)];
    unit[0] = unit[0].toUpper();
    std::string text =
        fmt::format("Format Version,1.23,Rotation Type,Quaternion,Length Units,{},Coordinate Space,Global\n\n{}\n",
                    unit.toStdString(), fmt::join(rows, "\n"));
    const PoseTableWriter writer(matchHeader(mapping, numberedColumns(columns)).format.value());
    for (std::size_t frame = 0; frame < trajectory.samples.size(); ++frame) {
        text += fmt::format("{},", frame);
        writer.appendRow(trajectory.samples[frame], text);
    }
    return text;
}

}  // namespace

FileKind motiveKind() {
    return {startsAsMotive, readMotive, writeMotive};
}

}  // namespace sightline
