#include "privacy/recording/table_format.h"

#include <fmt/format.h>

#include <QString>
#include <algorithm>
#include <numeric>

#include "privacy/recording/file_frame.h"
#include "privacy/recording/layouts.h"

namespace sightline {
namespace {

QString comparableName(const std::string& name) {
    return QString::fromStdString(name).simplified().toCaseFolded().remove(' ').remove('_').remove('-');
}

/// The columns that `names` stand for, not yet placed in a table.
std::vector<TableColumn> wantedColumns(const std::vector<std::string>& names, int firstSlot, int width) {
    std::vector<TableColumn> columns;
    for (const std::string& name : names) {
        std::vector<int> targets(names.size() == 1 ? width : 1);
        std::iota(targets.begin(), targets.end(), firstSlot + static_cast<int>(columns.size()));
        columns.push_back({0, name, targets});
    }
    return columns;
}

std::vector<TableColumn> wantedColumns(const ColumnMapping& mapping, Device device) {
    const DeviceColumns& names = mapping.devices[device];
    std::vector<TableColumn> columns = wantedColumns(names.rotation, rotationSlot(device), mapping.rotationWidth());
    if (columns.size() == 1 && mapping.rotationWidth() == 3) {
        const Eigen::Vector3i order = FileFrame(mapping).eulerOrder();
        for (int turn = 0; turn < 3; ++turn) columns[0].targets[order[turn]] = rotationSlot(device) + turn;
    }
    std::ranges::copy(wantedColumns(names.position, positionSlot(device), 3), std::back_inserter(columns));
    return columns;
}

}  // namespace

PoseParts TableFormat::parts() const {
    const DeviceColumns& first = *std::ranges::find_if_not(mapping.devices, &DeviceColumns::empty);
    return {!first.position.empty(), !first.rotation.empty()};
}

HeaderMatch matchHeader(const ColumnMapping& mapping, std::vector<std::string> names) {
    while (!names.empty() && names.back().empty()) names.pop_back();
    std::vector<QString> keys;
    std::ranges::transform(names, std::back_inserter(keys), comparableName);
    const auto count = [&](const std::string& name) { return std::ranges::count(keys, comparableName(name)); };
    const auto present = [&](const TableColumn& column) { return count(column.name) > 0; };
    const bool signedAsIs = mapping.signatureColumn.empty() || count(mapping.signatureColumn) > 0;

    if (!mapping.contraryColumn.empty() && count(mapping.contraryColumn) > 0) return {};

    TableFormat format;
    format.mapping = mapping;
    format.cellCount = names.size();
    for (const Device device : allDevices) {
        const std::vector<TableColumn> columns = wantedColumns(mapping, device);
        if (std::ranges::any_of(columns, present)) {
            std::ranges::copy(columns, std::back_inserter(format.columns));
        } else {
            format.mapping.devices[device] = {};
        }
    }
    if (format.columns.empty()) return {};
    if (!mapping.time.empty()) format.columns.push_back({0, mapping.time, {timeSlot}});
    if (2 * std::ranges::count_if(format.columns, present) <= std::ssize(format.columns)) return {};

    // A released file has lost the signature, and has exactly the other columns.
    if (!signedAsIs && format.columns.size() != names.size()) return {};
    if (!signedAsIs)
        format.assumption = fmt::format("has the columns of {}, and was read in its units and axes", mapping.name);

    for (TableColumn& column : format.columns) {
        if (count(column.name) != 1) {
            return {{},
                    fmt::format("the column \"{}\" {}", column.name, present(column) ? "comes twice" : "is missing")};
        }
        column.index = std::ranges::find(keys, comparableName(column.name)) - keys.begin();
        column.name = names[column.index];
    }
    std::ranges::sort(format.columns, {}, &TableColumn::index);
    const auto twice = std::ranges::adjacent_find(format.columns, {}, &TableColumn::index);
    if (twice != format.columns.end()) return {{}, fmt::format("the mapping uses \"{}\" twice", twice->name)};
    return {format, {}};
}

std::vector<std::string> numberedColumns(std::size_t count) {
    std::vector<std::string> names;
    for (std::size_t number = 1; number <= count; ++number) names.push_back(std::to_string(number));
    return names;
}

TableFormat nativeFormat(const std::vector<Device>& devices) {
    const ColumnMapping mapping = nthuLayout();
    std::vector<std::string> names{mapping.time};
    for (const Device device : devices) {
        std::ranges::copy(mapping.devices[device].position, std::back_inserter(names));
        std::ranges::copy(mapping.devices[device].rotation, std::back_inserter(names));
    }
    return matchHeader(mapping, names).format.value();
}

}  // namespace sightline
