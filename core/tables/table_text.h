#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sightline {

/// What may stand between cells. A space stands for any run of blanks.
inline constexpr std::array cellSeparators{',', ';', '\t', '|', ' '};

/// Removes the first line from `text` and returns it. Lines end in LF, CR LF or CR.
std::string_view takeLine(std::string_view& text);

std::string_view trimBlanks(std::string_view text);

/// Splits a line into trimmed cells that view it. A cell in "quotes" or (brackets) may hold the separator.
void splitCells(std::string_view line, char separator, std::vector<std::string_view>& cells);

/// The cells of a header line, without the `#` that some layouts put before it.
std::vector<std::string> splitHeader(std::string_view line, char separator);

/// Reads the numbers of one table, which must all use the same decimal mark.
class NumberReader {
public:
    /// Gives NaN for a missing value (empty, nan, NA, null). False for text, or for the other decimal mark.
    bool read(std::string_view cell, double& value);
    std::optional<double> number(std::string_view cell);

    /// Reads a cell such as `(1.5, 0, 2)` into all of `values`. False if it is not such a cell.
    bool vector(std::string_view cell, std::span<double> values);

    /// The mark that the numbers so far have used.
    [[nodiscard]] char decimalMark() const { return mark_ == 0 ? '.' : mark_; }

private:
    bool readUnusual(std::string_view cell, double& value);

    char mark_ = 0;
};

/// How many of the cells hold a number or a vector of numbers.
std::size_t countNumbers(std::span<const std::string_view> cells);

}  // namespace sightline
