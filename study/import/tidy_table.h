#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/tables/table_text.h"

namespace sightline::study {

/// The first of `names` that `header` has. Case, spaces and punctuation do not matter.
std::optional<int> findColumn(const std::vector<std::string>& header, const std::vector<std::string>& names);

/// A text table whose quoted cells may run over several lines, read one row at a time.
class TidyTable {
public:
    /// The header is the first row with one of `telltales` and some other column.
    TidyTable(std::filesystem::path file, const std::vector<std::string>& telltales);
    TidyTable(const TidyTable&) = delete;
    TidyTable& operator=(const TidyTable&) = delete;

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const std::vector<std::string>& header() const { return header_; }

    /// Moves to the next row that is not the header again. False at the end.
    bool next();
    /// Empty where the cell is missing, or is a spelling of "no value".
    [[nodiscard]] std::string text(int column) const;
    /// NaN where there is no value.
    double number(int column);
    [[noreturn]] void fail(int column, const std::string& cause) const;

private:
    std::string_view takeRecord();

    std::filesystem::path file_;
    std::string text_;
    std::string_view rest_;
    std::vector<std::string> header_;
    std::vector<std::string_view> cells_;
    NumberReader numbers_;
    char separator_ = ',';
    int line_ = 0;
    int linesTaken_ = 0;
};

}  // namespace sightline::study
