#pragma once

#include "privacy/recording/file_frame.h"
#include "privacy/recording/table_format.h"

namespace sightline {

/// Writes samples in a table's own frame, units and column names. It writes the time and the poses, and nothing else.
class PoseTableWriter {
public:
    explicit PoseTableWriter(const TableFormat& format);

    /// With its line end. Empty for a table with no header.
    [[nodiscard]] std::string header() const;
    void appendRow(const Sample& sample, std::string& text) const;
    [[nodiscard]] char decimalMark() const { return format_.decimalMark; }

private:
    [[nodiscard]] std::string unitsRow() const;
    void appendNumber(double value, int slot, std::string& text) const;
    void appendCell(const TableColumn& column, const RowValues& values, std::string& text) const;

    TableFormat format_;
    FileFrame frame_;
};

}  // namespace sightline
