#pragma once

#include <optional>
#include <string>
#include <vector>

#include "privacy/motion/trajectory.h"
#include "privacy/recording/column_mapping.h"

namespace sightline {

/// A row's numbers in a fixed order: the time, then three of position and four of rotation for each device.
using RowValues = std::array<double, 22>;
inline constexpr int timeSlot = 0;
constexpr int positionSlot(Device device) {
    return 1 + 7 * device;
}
constexpr int rotationSlot(Device device) {
    return positionSlot(device) + 3;
}
constexpr bool isRotationSlot(int slot) {
    return slot != timeSlot && (slot - 1) % 7 >= 3;
}

struct TableColumn {
    std::size_t index = 0;
    /// As the file spells it.
    std::string name;
    /// Where its number, or each number of its vector, goes in RowValues.
    std::vector<int> targets;
};

/// A mapping tied to one table: enough to read its rows, and to write others like them.
struct TableFormat {
    /// Without the devices that the table lacks.
    ColumnMapping mapping;
    /// In the table's order.
    std::vector<TableColumn> columns;
    std::size_t cellCount = 0;
    char separator = ',';
    char decimalMark = '.';
    bool hasHeader = true;
    /// A row of units stands under the header.
    bool hasUnitsRow = false;
    /// "#" or "# " where the header is written as a comment.
    std::string headerPrefix;
    /// What had to be assumed to take the table for this layout, which its owner is told.
    std::string assumption;

    [[nodiscard]] PoseParts parts() const;
};

struct HeaderMatch {
    std::optional<TableFormat> format;
    /// Why a header that has most of the mapping's columns does not fit. Empty for any other line.
    std::string fault;
};

/// Finds the mapping's columns among `names`, whatever their letter case and spacing.
HeaderMatch matchHeader(const ColumnMapping& mapping, std::vector<std::string> names);

/// "1", "2" and so on: the names of the columns of a table with no header.
std::vector<std::string> numberedColumns(std::size_t count);

/// How a new recording of these devices is saved.
TableFormat nativeFormat(const std::vector<Device>& devices);

}  // namespace sightline
