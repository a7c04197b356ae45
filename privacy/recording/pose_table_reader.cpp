#include "privacy/recording/pose_table_reader.h"

#include <fmt/format.h>

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

namespace sightline {
namespace {

constexpr double farthestMetres = 1e7;
constexpr double longestSeconds = 1e7;

/// Seconds since 1970 of an ISO 8601 date and time. One that names no zone is taken as it stands.
std::optional<double> isoSeconds(std::string_view cell) {
    QDateTime time = QDateTime::fromString(QString::fromUtf8(cell), Qt::ISODateWithMs);
    if (time.timeSpec() == Qt::LocalTime) time.setTimeZone(QTimeZone::utc());
    if (!time.isValid()) return std::nullopt;
    return static_cast<double>(time.toMSecsSinceEpoch()) / 1000;
}

/// A spreadsheet's errors, such as #N/A and #DIV/0!, also begin with this sign.
bool isComment(std::string_view line) {
    static const QRegularExpression spreadsheetError("^#(N/?[AV]|[A-Z/0]+[!?]|#+)[,;\t]");
    return line.starts_with('#') && !spreadsheetError.match(QString::fromUtf8(line)).hasMatch();
}

}  // namespace

PoseTableReader::PoseTableReader(const std::filesystem::path& file, const std::optional<ColumnMapping>& mapping)
    : file_(file), search_(file, mapping) {}

PoseTableReader::PoseTableReader(const std::filesystem::path& file, const TableFormat& format, std::size_t linesRead)
    : file_(file), search_(file, {}), format_(format), frame_(format.mapping), lineNumber_(linesRead) {}

std::optional<Sample> PoseTableReader::read(std::string_view line, bool ended) {
    ++lineNumber_;
    if (line.size() > lineBytesLimit) fail("is longer than the limit of 1 MB");
    if (!format_) {
        format_ = search_.offer(line, lineNumber_);
        if (!format_) return std::nullopt;
        frame_.emplace(format_->mapping);
        if (format_->hasHeader) header_ = line;
    }
    // Joined files, and loggers that start again, repeat their header.
    if (line.starts_with("\uFEFF")) line.remove_prefix(3);
    if (line == header_ && !line.empty() && rows_ > 0 && timeMayGoBack_) rowsBeforeHeaders_.push_back(rows_);
    if (line == header_ || isComment(line)) return std::nullopt;
    splitCells(line, format_->separator, cells_);
    if (std::ranges::all_of(cells_, &std::string_view::empty)) return std::nullopt;
    const bool underHeader = rows_ == (rowsBeforeHeaders_.empty() ? 0 : rowsBeforeHeaders_.back());
    if ((underHeader && takeUnitsRow()) || !isWholeRow(ended)) return std::nullopt;

    const RowValues values = readValues();
    format_->decimalMark = numbers_.decimalMark();
    if (std::isnan(values[timeSlot])) {
        ++timelessRows_;
        return std::nullopt;
    }
    Sample sample;
    sample.time = readTime(values[timeSlot]);
    for (const Device device : allDevices) sample.poses[device] = readPose(values, device);
    ++rows_;
    return sample;
}

bool PoseTableReader::isWholeRow(bool ended) {
    const std::size_t expected = format_->cellCount;
    while (cells_.size() > expected && cells_.back().empty()) cells_.pop_back();
    if (cells_.size() == expected) return true;
    if (cells_.size() < expected && !ended && rows_ > 0) {
        wasCutShort_ = true;
        return false;
    }
    // Some writers leave out a row's empty end. Short at any other place, its cells may have shifted.
    const auto next = std::ranges::find(format_->columns, cells_.size(), &TableColumn::index);
    if (next != format_->columns.end() &&
        std::ranges::any_of(allDevices, [&](Device device) { return next->targets[0] == positionSlot(device); })) {
        cells_.resize(expected);
        return true;
    }
    const bool split =
        format_->separator == ',' && cells_.size() > expected &&
        std::ranges::none_of(cells_, [](std::string_view cell) { return cell.find('.') != std::string_view::npos; });
    fail(fmt::format("has {} cells where the table has {} columns{}", cells_.size(), expected,
                     split ? ". Decimal commas need quotes, or semicolons between the cells" : ""));
}

bool PoseTableReader::takeUnitsRow() {
    static const QStringList times = {"s", "ms", "us", "ns"};
    static const QStringList lengths = {"m", "cm", "mm"};
    static const QRegularExpression brackets(R"([\[\]()\s])");
    ColumnMapping mapping = format_->mapping;
    bool named = false;
    for (const TableColumn& column : format_->columns) {
        const std::string_view cell = column.index < cells_.size() ? cells_[column.index] : "";
        const QString unit = QString::fromUtf8(cell).remove(brackets).toLower().replace("µ", "u").replace("sec", "s");
        if (times.contains(unit)) {
            mapping.timeUnit = static_cast<TimeUnit>(times.indexOf(unit));
        } else if (lengths.contains(unit)) {
            if (!mapping.lengthUnitGiven) mapping.lengthUnit = static_cast<LengthUnit>(lengths.indexOf(unit));
        } else if (!unit.isEmpty() && (!isRotationSlot(column.targets[0]) || NumberReader().number(cell))) {
            return false;
        } else {
            if (mapping.rotationWidth() == 3 && unit.startsWith("rad"))
                mapping.rotationForm = RotationForm::EulerRadians;
            continue;
        }
        named = true;
    }
    if (!named) return false;
    format_->mapping = mapping;
    format_->hasUnitsRow = true;
    frame_.emplace(mapping);
    return true;
}

void PoseTableReader::chooseDeviceAxes(const Eigen::Vector4d& rotation) {
    ColumnMapping other = format_->mapping;
    other.deviceAxes = std::exchange(format_->mapping.otherDeviceAxes, {});
    other.otherDeviceAxes.clear();
    const auto uprightness = [&](const FileFrame& frame) {
        return (frame.readRotation(rotation) * Eigen::Vector3d::UnitY()).y();
    };
    if (uprightness(FileFrame(other)) <= uprightness(*frame_)) return;
    format_->mapping = other;
    frame_.emplace(other);
}

RowValues PoseTableReader::readValues() {
    RowValues values{};
    for (const TableColumn& column : format_->columns) {
        const std::string_view cell = cells_[column.index];
        if (column.targets.size() > 1) {
            readVector(cell, column, values);
        } else if (double& value = values[column.targets[0]]; !numbers_.read(cell, value)) {
            value = readDate(cell, column);
        }
    }
    return values;
}

void PoseTableReader::readVector(std::string_view cell, const TableColumn& column, RowValues& values) {
    const std::size_t width = column.targets.size();
    std::array<double, 4> vector{};
    if (!numbers_.vector(cell, std::span(vector).first(width))) {
        fail(fmt::format("expected {} numbers in brackets, found \"{:.60}\"", width, cell), &column);
    }
    for (std::size_t i = 0; i < width; ++i) values[column.targets[i]] = vector[i];
}

double PoseTableReader::readDate(std::string_view cell, const TableColumn& column) const {
    if (const auto seconds = column.targets[0] == timeSlot ? isoSeconds(cell) : std::nullopt) {
        return *seconds * format_->mapping.unitsPerSecond();
    }
    if (!NumberReader().number(cell)) fail(fmt::format("expected a number, found \"{:.60}\"", cell), &column);
    fail(fmt::format(R"("{:.60}" is ambiguous, since earlier numbers have "{}" as their decimal mark)", cell,
                     numbers_.decimalMark()),
         &column);
}

double PoseTableReader::readTime(double value) {
    const ColumnMapping& mapping = format_->mapping;
    if (mapping.rateHz) return static_cast<double>(rows_) / *mapping.rateHz;
    if (rows_ == 0) firstTime_ = lastTime_ = value;
    if (value < lastTime_ && !timeMayGoBack_) {
        fail(fmt::format("time goes back from {} to {}. A stream must be in order; a file need not be", lastTime_,
                         value));
    }
    lastTime_ = value;
    const double seconds = (value - firstTime_) / mapping.unitsPerSecond();
    if (std::abs(seconds) > longestSeconds)
        fail(fmt::format("is {:g} s from the first row. Check the time's unit", seconds));
    return seconds;
}

std::optional<Pose> PoseTableReader::readPose(const RowValues& values, Device device) {
    const Eigen::Vector3d position(&values[positionSlot(device)]);
    const Eigen::Vector4d rotation(&values[rotationSlot(device)]);
    if (!format_->mapping.otherDeviceAxes.empty() && rotation.norm() > 0.5) chooseDeviceAxes(rotation);
    const DeviceColumns& columns = format_->mapping.devices[device];
    if (columns.empty() || position.hasNaN() || rotation.hasNaN()) return std::nullopt;
    Pose pose;
    pose.position = frame_->readPosition(position);
    if (!(pose.position.norm() <= farthestMetres)) {
        fail(fmt::format("the {} position is more than 10,000 km from the origin", deviceNames[device]));
    }
    if (columns.rotation.empty()) return pose;
    pose.orientation = frame_->readRotation(rotation);
    const double length = pose.orientation.norm();
    // Trackers write four zeros when they have lost a device.
    if (length < 1e-6) return std::nullopt;
    if (!std::isfinite(length)) fail(fmt::format("the {} rotation is out of range", deviceNames[device]));
    if (std::abs(length - 1) > 0.1) ++oddQuaternions_;
    pose.orientation.coeffs() /= length;
    return pose;
}

std::vector<std::string> PoseTableReader::finish() const {
    if (lineNumber_ == 0) throw UnknownLayout(file_, "is empty");
    if (!format_) search_.fail();
    if (rows_ == 0) throw InputError(file_, timelessRows_ > 0 ? "no row has a time" : "has a header but no rows");
    std::vector<std::string> notes;
    const auto note = [&](const std::string& text) { notes.push_back(file_.string() + ": " + text); };
    if (!format_->assumption.empty()) note(format_->assumption);
    if (wasCutShort_) note(fmt::format("line {} stops short, and was left out", lineNumber_));
    if (timelessRows_ > 0) note(fmt::format("rows with no time were left out: {}", timelessRows_));
    if (oddQuaternions_ > 0) {
        note(fmt::format("{} quaternions are far from unit length. Check the rotation's columns", oddQuaternions_));
    }
    return notes;
}

double PoseTableReader::startTime() const {
    return firstTime_ / format_->mapping.unitsPerSecond();
}

void PoseTableReader::fail(const std::string& cause, const TableColumn* column) const {
    throw InputError(file_, fmt::format("line {}{}", lineNumber_, column != nullptr ? ", column " + column->name : ""),
                     cause);
}

}  // namespace sightline
