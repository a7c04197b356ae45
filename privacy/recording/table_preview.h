#pragma once

#include "privacy/recording/recording.h"

namespace sightline {

/// The start of a table in any layout, for someone to map its columns.
struct TablePreview {
    std::filesystem::path file;
    /// From the header, or numbers where there is none.
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;
    /// Enough of the file's lines to judge a mapping by.
    std::vector<std::string> lines;
};

TablePreview previewTable(const std::filesystem::path& file);

/// A first proposal from the columns' names, which a person must check: it says nothing of units or axes.
ColumnMapping proposeMapping(const std::vector<std::string>& columns);

/// What the previewed lines hold under `mapping`. Throws an InputError if it does not fit them.
Recording readPreview(const TablePreview& preview, const ColumnMapping& mapping);

/// Signs that the units or axes are wrong, such as a head that is upside down or moves at 100 m/s.
std::vector<std::string> implausibilities(const Trajectory& trajectory);

}  // namespace sightline
