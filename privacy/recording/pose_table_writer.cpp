#include "privacy/recording/pose_table_writer.h"

#include <fmt/format.h>

#include <charconv>

namespace sightline {

PoseTableWriter::PoseTableWriter(const TableFormat& format) : format_(format), frame_(format.mapping) {}

std::string PoseTableWriter::header() const {
    if (!format_.hasHeader) return {};
    std::vector<std::string> names;
    for (const TableColumn& column : format_.columns) {
        // The formula signs are quoted with a leading blank, which the reader trims and a spreadsheet keeps.
        const bool formula = column.name.find_first_of("=+-@") == 0;
        const bool quoted = formula || column.name.find(format_.separator) != std::string::npos;
        names.push_back(quoted ? fmt::format("\"{}{}\"", formula ? " " : "", column.name) : column.name);
    }
    const std::string line =
        fmt::format("{}{}\n", format_.headerPrefix, fmt::join(names, std::string(1, format_.separator)));
    return format_.hasUnitsRow ? line + unitsRow() : line;
}

std::string PoseTableWriter::unitsRow() const {
    ColumnMapping mapping = format_.mapping;
    const SettingList units = only(mapping.describe(), {"time_unit", "length_unit"});
    const char* turnUnit = mapping.rotationForm == RotationForm::EulerRadians ? "rad" : "";
    std::string text;
    for (const TableColumn& column : format_.columns) {
        const int slot = column.targets[0];
        text += (slot == timeSlot       ? units[0].text()
                 : isRotationSlot(slot) ? turnUnit
                                        : units[1].text()) +
                format_.separator;
    }
    text.back() = '\n';
    return text;
}

void PoseTableWriter::appendRow(const Sample& sample, std::string& text) const {
    RowValues values;
    values.fill(std::numeric_limits<double>::quiet_NaN());
    values[timeSlot] = sample.time * format_.mapping.unitsPerSecond();
    for (const Device device : allDevices) {
        if (!sample.poses[device]) continue;
        Eigen::Vector3d::Map(&values[positionSlot(device)]) = frame_.writePosition(sample.poses[device]->position);
        Eigen::Vector4d::Map(&values[rotationSlot(device)]) = frame_.writeRotation(sample.poses[device]->orientation);
    }
    std::size_t written = 0;
    for (const TableColumn& column : format_.columns) {
        // Without a header, columns are known by their places.
        for (; !format_.hasHeader && written < column.index; ++written) text.append("nan") += format_.separator;
        appendCell(column, values, text);
        text += format_.separator;
        ++written;
    }
    text.back() = '\n';
}

void PoseTableWriter::appendCell(const TableColumn& column, const RowValues& values, std::string& text) const {
    const bool isVector = column.targets.size() > 1;
    const bool quoted = !isVector && format_.decimalMark == format_.separator;
    if (isVector || quoted) text += isVector ? '(' : '"';
    for (const int& slot : column.targets) {
        if (&slot != column.targets.data()) text += ", ";
        appendNumber(values[slot], slot, text);
    }
    if (isVector || quoted) text += isVector ? ')' : '"';
}

void PoseTableWriter::appendNumber(double value, int slot, std::string& text) const {
    // Times to the microsecond: finer digits would show the rounding of the wall clock that they came from.
    const int decimals = slot == timeSlot ? std::max(0, 6 - 3 * static_cast<int>(format_.mapping.timeUnit)) : 7;
    if (slot == timeSlot && format_.mapping.timeUnit == TimeUnit::Nanoseconds) value = std::round(value / 1000) * 1000;
    std::array<char, 64> digits{};
    char* end = std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, decimals).ptr;
    std::replace(digits.data(), end, '.', format_.decimalMark);
    text.append(digits.data(), end);
}

}  // namespace sightline
