#pragma once

#include "core/tables/table_text.h"
#include "privacy/recording/file_frame.h"
#include "privacy/recording/header_search.h"

namespace sightline {

/// Turns a table's lines into samples one at a time, with constant memory, for files and live streams alike.
class PoseTableReader {
public:
    static constexpr std::size_t lineBytesLimit = std::size_t{1} << 20;

    /// `file` only names the table in messages.
    PoseTableReader(const std::filesystem::path& file, const std::optional<ColumnMapping>& mapping);
    /// For the rows of a table whose first `linesRead` lines gave `format`.
    PoseTableReader(const std::filesystem::path& file, const TableFormat& format, std::size_t linesRead);

    /// A whole file's times can be mended afterwards. In a stream, time that goes back is refused.
    void allowTimeToGoBack() { timeMayGoBack_ = true; }
    /// How many rows came before each repeat of the header.
    [[nodiscard]] const std::vector<std::size_t>& rowsBeforeHeaders() const { return rowsBeforeHeaders_; }

    /// The sample that `line` holds; nothing for a title, header, comment, or a row that is empty or has no time.
    /// `ended` is false for a last line with no line end, which a recorder may have been stopped in.
    std::optional<Sample> read(std::string_view line, bool ended = true);

    /// Throws if the table had no header or no rows. Returns what its owner should know about how it was read.
    [[nodiscard]] std::vector<std::string> finish() const;

    /// Known once the header has been read.
    [[nodiscard]] const std::optional<TableFormat>& format() const { return format_; }
    /// The first row's time on the file's own clock, in seconds.
    [[nodiscard]] double startTime() const;

private:
    bool isWholeRow(bool ended);
    bool takeUnitsRow();
    void chooseDeviceAxes(const Eigen::Vector4d& rotation);
    RowValues readValues();
    void readVector(std::string_view cell, const TableColumn& column, RowValues& values);
    /// A cell that is no number can only be a date in the time column.
    [[nodiscard]] double readDate(std::string_view cell, const TableColumn& column) const;
    double readTime(double value);
    std::optional<Pose> readPose(const RowValues& values, Device device);
    [[noreturn]] void fail(const std::string& cause, const TableColumn* column = nullptr) const;

    std::filesystem::path file_;
    HeaderSearch search_;
    std::optional<TableFormat> format_;
    std::optional<FileFrame> frame_;
    NumberReader numbers_;
    std::vector<std::string_view> cells_;
    std::string header_;
    std::size_t lineNumber_ = 0;
    std::size_t rows_ = 0;
    /// In the file's unit.
    double firstTime_ = 0;
    double lastTime_ = 0;
    std::size_t timelessRows_ = 0;
    std::size_t oddQuaternions_ = 0;
    std::vector<std::size_t> rowsBeforeHeaders_;
    bool wasCutShort_ = false;
    bool timeMayGoBack_ = false;
};

}  // namespace sightline
