#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "core/base/error.h"
#include "privacy/recording/table_format.h"

namespace sightline {

/// The file is in no layout that is known or given, so it needs a column mapping or is not a recording.
class UnknownLayout : public InputError {
public:
    UnknownLayout(const std::filesystem::path& path, const std::string& cause, bool nearMiss = false)
        : InputError(path, cause), file(path), isNearMiss(nearMiss) {}

    std::filesystem::path file;
    /// It has most of a layout, and so may be a damaged recording.
    bool isNearMiss;
};

/// The layout is known, but the user must state one thing: the mapping's setting with this key.
class MissingFact : public InputError {
public:
    MissingFact(const std::filesystem::path& path, const std::string& cause, std::string settingKey)
        : InputError(path, cause), key(std::move(settingKey)) {}

    std::string key;
};

/// Finds a table's format in its first lines, past any title, comments and empty rows.
class HeaderSearch {
public:
    static constexpr int lineLimit = 200;

    /// A `mapping` is tried before the known layouts.
    HeaderSearch(std::filesystem::path file, std::optional<ColumnMapping> mapping);

    /// The format, once `line` is the header or the first row of a table without one.
    std::optional<TableFormat> offer(std::string_view line, std::size_t lineNumber);

    /// Throws the reason why no line has fitted.
    [[noreturn]] void fail() const;

private:
    std::optional<TableFormat> asHeader(std::string_view line, char separator, std::size_t lineNumber);
    [[nodiscard]] std::optional<TableFormat> asFirstRow(std::size_t cellCount, char separator);

    std::filesystem::path file_;
    std::optional<ColumnMapping> mapping_;
    std::vector<ColumnMapping> candidates_;
    std::string fault_;
    /// The most cells that a line of text has had. If that is a row's worth, the table has a header after all.
    std::size_t widestText_ = 0;
};

}  // namespace sightline
