#pragma once

#include "core/base/progress.h"
#include "core/tables/table_text.h"
#include "scene/tracks/tracks.h"

namespace sightline {

/// Walks through the lines of a text file that are not empty, and names the place of any fault.
class TextRows {
public:
    TextRows(std::filesystem::path file, Progress progress);
    TextRows(const TextRows&) = delete;
    TextRows& operator=(const TextRows&) = delete;

    /// False at the end.
    bool next(char separator);
    [[nodiscard]] std::string_view line() const { return line_; }
    [[nodiscard]] std::size_t size() const { return cells_.size(); }
    [[nodiscard]] std::string_view text(std::size_t column) const;
    /// At most `limit` from 0.
    double number(std::size_t column, double limit);
    /// NaN for an empty cell.
    double numberOrMissing(std::size_t column, double limit);
    [[noreturn]] void fail(const std::string& cause) const;

private:
    std::filesystem::path file_;
    Progress progress_;
    std::string text_;
    std::string_view rest_;
    std::string_view line_;
    std::size_t lineNumber_ = 0;
    std::vector<std::string_view> cells_;
    NumberReader numbers_;
};

}  // namespace sightline
