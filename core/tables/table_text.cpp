#include "core/tables/table_text.h"

#include <fast_float/fast_float.h>

#include <QByteArrayView>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace sightline {
namespace {

constexpr double missingValue = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t longestVector = 160;
constexpr std::array<std::string_view, 6> vectorSeparators{"\",\"", "\";\"", ";", "\t", "|", ", "};

bool isBlank(char letter) {
    return letter == ' ' || letter == '\t';
}

bool meansMissing(std::string_view cell) {
    constexpr std::array<std::string_view, 8> words{"", "-", "na", "n/a", "#n/a", "null", "none", "\\n"};
    return std::ranges::any_of(words, [cell](std::string_view word) {
        return QByteArrayView(cell).compare(QByteArrayView(word), Qt::CaseInsensitive) == 0;
    });
}

bool parseWhole(std::string_view cell, char mark, double& value) {
    const char* end = cell.data() + cell.size();
    const auto parsed = fast_float::from_chars_advanced(
        cell.data(), end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
    if (!std::isfinite(value)) value = missingValue;
    return parsed.ec == std::errc() && parsed.ptr == end;
}

/// Where the quote or bracket that opens at `start` closes; `start` itself if none opens there.
std::size_t closingOf(std::string_view line, std::size_t start) {
    std::size_t close = start;
    if (const std::string_view near = line.substr(start, longestVector);
        near.starts_with("\"(") && near.find(')') != std::string_view::npos) {
        // A spreadsheet has split a vector at its commas, and quoted each piece.
        close = line.find('"', start + near.find(')'));
    } else if (line[start] == '"') {
        close = line.find('"', start + 1);
        while (close != std::string_view::npos && line.substr(close, 2) == "\"\"") close = line.find('"', close + 2);
    } else if (line[start] == '(' || line[start] == '[') {
        close = line.find(line[start] == '(' ? ')' : ']', start);
    }
    return std::min(close, line.size());
}

std::string_view unquoted(std::string_view cell) {
    const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
    return quoted ? trimBlanks(cell.substr(1, cell.size() - 2)) : cell;
}

/// Nearly every line has no quotes, brackets or blanks, and then only its separators matter.
bool splitPlainCells(std::string_view line, char separator, std::vector<std::string_view>& cells) {
    const auto matters = [&](char letter) {
        return line.find(letter) != std::string_view::npos && (letter != '\t' || separator != '\t');
    };
    if (std::ranges::any_of(std::string_view("\"([ \t"), matters)) return false;
    const char* start = line.data();
    const char* const end = start + line.size();
    while (const auto* stop =
               static_cast<const char*>(start < end ? std::memchr(start, separator, end - start) : nullptr)) {
        cells.emplace_back(start, stop);
        start = stop + 1;
    }
    cells.emplace_back(start, end);
    return true;
}

}  // namespace

std::string_view takeLine(std::string_view& text) {
    // Searching a block at a time keeps a file with only one kind of line end linear.
    constexpr std::size_t blockSize = 1024;
    for (std::size_t start = 0; start < text.size(); start += blockSize) {
        const std::string_view block = text.substr(start, blockSize);
        const std::size_t feed = block.find('\n');
        const std::size_t end = std::min(feed, block.substr(0, feed).find('\r'));
        if (end != std::string_view::npos) {
            const std::string_view line = text.substr(0, start + end);
            text.remove_prefix(line.size() + (text.substr(line.size(), 2) == "\r\n" ? 2 : 1));
            return line;
        }
    }
    return std::exchange(text, {});
}

std::string_view trimBlanks(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

void splitCells(std::string_view line, char separator, std::vector<std::string_view>& cells) {
    cells.clear();
    if (splitPlainCells(line, separator, cells)) return;
    if (separator == ' ') line = trimBlanks(line);
    for (std::size_t start = 0; start <= line.size();) {
        while (start < line.size() && isBlank(line[start]) && (separator != '\t' || line[start] == ' ')) ++start;
        const std::size_t from = start < line.size() ? closingOf(line, start) : start;
        const std::size_t end =
            std::min(separator == ' ' ? line.find_first_of(" \t", from) : line.find(separator, from), line.size());
        cells.push_back(unquoted(trimBlanks(line.substr(start, end - start))));
        start = end + 1;
    }
}

std::vector<std::string> splitHeader(std::string_view line, char separator) {
    std::vector<std::string_view> cells;
    splitCells(line.starts_with('#') ? line.substr(1) : line, separator, cells);
    if (cells.front().starts_with('#')) cells.front() = trimBlanks(cells.front().substr(1));
    return {cells.begin(), cells.end()};
}

[[gnu::flatten]] bool NumberReader::read(std::string_view cell, double& value) {
    return (mark_ != 0 && parseWhole(cell, mark_, value)) || readUnusual(cell, value);
}

std::optional<double> NumberReader::number(std::string_view cell) {
    double value = 0;
    return read(cell, value) ? std::optional(value) : std::nullopt;
}

[[gnu::noinline]] bool NumberReader::readUnusual(std::string_view cell, double& value) {
    value = missingValue;
    if (meansMissing(cell)) return true;
    std::string plain(cell.starts_with('+') ? cell.substr(1) : cell);
    if (constexpr std::string_view minusSign = "\u2212"; plain.starts_with(minusSign)) {
        plain.replace(0, minusSign.size(), "-");
    }
    // No-break spaces, wide and narrow, group thousands in many locales.
    plain = QByteArray::fromStdString(plain).replace("\u00A0", "").replace("\u202F", "").toStdString();
    if (std::ranges::count_if(plain, [](char letter) { return letter == '.' || letter == ','; }) > 1) {
        // With two marks the first can only group thousands. A lone mark is never taken for that.
        static const QRegularExpression grouped(R"(^-?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?$)");
        if (!grouped.match(QString::fromStdString(plain)).hasMatch()) return false;
        const char grouping = plain[plain.find_first_of(".,")];
        if (grouping == mark_) return false;
        mark_ = grouping == '.' ? ',' : '.';
        std::erase(plain, grouping);
    }
    if (const std::size_t mark = plain.find_first_of(".,"); mark_ == 0 && mark != std::string::npos) {
        mark_ = plain[mark];
    }
    return parseWhole(plain, decimalMark(), value);
}

bool NumberReader::vector(std::string_view cell, std::span<double> values) {
    if (meansMissing(cell) || cell == "nan" || cell == "NaN") {
        std::ranges::fill(values, missingValue);
        return true;
    }
    if (cell.size() < 2 || (cell.front() != '(' && cell.front() != '[')) return false;
    cell = cell.substr(1, cell.size() - 2);
    // A German Unity writes (1,5, 0,0, 2,0), and a spreadsheet puts its own separator between the pieces.
    const auto found = std::ranges::find_if(
        vectorSeparators, [cell](std::string_view each) { return cell.find(each) != std::string_view::npos; });
    const std::string_view separator = found == vectorSeparators.end() ? "," : *found;
    for (double& value : values) {
        const std::size_t end = cell.find(separator);
        const bool isLast = &value == &values.back();
        if (!read(trimBlanks(cell.substr(0, end)), value) || isLast != (end == std::string_view::npos)) return false;
        cell.remove_prefix(isLast ? cell.size() : end + separator.size());
    }
    return true;
}

std::size_t countNumbers(std::span<const std::string_view> cells) {
    return static_cast<std::size_t>(std::ranges::count_if(cells, [](std::string_view cell) {
        std::array<double, 4> values{};
        return !cell.empty() && (NumberReader().number(cell) || NumberReader().vector(cell, values) ||
                                 NumberReader().vector(cell, std::span(values).first(3)));
    }));
}

}  // namespace sightline
