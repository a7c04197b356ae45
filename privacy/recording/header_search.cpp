#include "privacy/recording/header_search.h"

#include <fmt/format.h>

#include "core/tables/table_text.h"
#include "privacy/recording/layouts.h"

namespace sightline {
namespace {

constexpr std::size_t columnLimit = 10'000;

}  // namespace

HeaderSearch::HeaderSearch(std::filesystem::path file, std::optional<ColumnMapping> mapping)
    : file_(std::move(file)), mapping_(std::move(mapping)), candidates_(knownLayouts()) {
    if (mapping_ && !mapping_->onlyAmends()) {
        candidates_.insert(candidates_.begin(), *mapping_);
        return;
    }
    if (mapping_ && mapping_->lengthUnitGiven) {
        for (ColumnMapping& candidate : candidates_) {
            candidate.lengthUnit = mapping_->lengthUnit;
            candidate.lengthUnitGiven = true;
        }
    }
}

std::optional<TableFormat> HeaderSearch::offer(std::string_view line, std::size_t lineNumber) {
    if (lineNumber > lineLimit) fail();
    std::vector<std::string_view> cells;
    for (const char separator : cellSeparators) {
        splitCells(line, separator, cells);
        if (cells.size() > columnLimit)
            throw UnknownLayout(file_, fmt::format("has more than {} columns", columnLimit));
        if (cells.size() < 2) continue;
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        if (cells.size() >= 3 && countNumbers(cells) == cells.size()) {
            if (auto format = asFirstRow(cells.size(), separator)) return format;
        } else if (auto format = asHeader(line, separator, lineNumber)) {
            return format;
        }
    }
    return std::nullopt;
}

std::optional<TableFormat> HeaderSearch::asHeader(std::string_view line, char separator, std::size_t lineNumber) {
    const std::vector<std::string> names = splitHeader(line, separator);
    // Split at the wrong separator, a row of numbers is not a header either.
    const auto named = [](const std::string& name) { return !name.empty() && !NumberReader().number(name); };
    if (std::ranges::count_if(names, named) < 2) return std::nullopt;
    widestText_ = std::max<std::size_t>(widestText_, std::ranges::count_if(names, named));

    for (const ColumnMapping& candidate : candidates_) {
        HeaderMatch match = matchHeader(candidate, names);
        // Only the layout's own separator makes up for a missing signature.
        if (match.format && (match.format->assumption.empty() || separator == ' ')) {
            match.format->separator = separator;
            if (line.starts_with('#')) match.format->headerPrefix = line.starts_with("# ") ? "# " : "#";
            return match.format;
        }
        if (fault_.empty() && !match.fault.empty()) {
            fault_ = fmt::format("line {}: {} ({} layout)", lineNumber, match.fault, candidate.name);
        }
    }
    return std::nullopt;
}

std::optional<TableFormat> HeaderSearch::asFirstRow(std::size_t cellCount, char separator) {
    std::optional<TableFormat> format;
    if (mapping_) format = matchHeader(*mapping_, numberedColumns(cellCount)).format;
    if (!format && separator == ' ' && cellCount == 8 && widestText_ != cellCount) {
        format = matchHeader(headerlessTumLayout(), numberedColumns(cellCount)).format;
        if (mapping_ && mapping_->onlyAmends()) format->mapping.lengthUnit = mapping_->lengthUnit;
        format->assumption = "has no header, and was read as TUM's eight columns: timestamp tx ty tz qx qy qz qw";
    }
    if (!format && separator == ' ' && widestText_ != cellCount && fault_.empty() &&
        (cellCount == 7 || cellCount == 9)) {
        fault_ = fmt::format("has {} columns where TUM has eight: timestamp tx ty tz qx qy qz qw",
                             cellCount == 7 ? "seven" : "nine");
    }
    if (format) {
        format->separator = separator;
        format->hasHeader = false;
    }
    return format;
}

void HeaderSearch::fail() const {
    const char* cause = mapping_ ? "no header has the columns of the mapping or of a known layout"
                                 : "no header of a known layout was found";
    throw UnknownLayout(file_,
                        fmt::format("{}. Describe its columns in a mapping (--mapping, or open it in the studio)",
                                    fault_.empty() ? cause : fault_),
                        !fault_.empty());
}

}  // namespace sightline
