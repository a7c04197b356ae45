#include "privacy/attack/heights_table.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include "core/tables/table_text.h"
#include "privacy/recording/recording.h"

namespace sightline {
namespace {

struct HeightColumns {
    char separator = ',';
    std::size_t person = 0;
    std::size_t height = 0;
};

std::optional<HeightColumns> findHeightColumns(std::string_view line) {
    for (const char separator : cellSeparators) {
        const std::vector<std::string> names = splitHeader(line, separator);
        const auto find = [&](const char* pattern) -> std::size_t {
            const QRegularExpression wanted(pattern, QRegularExpression::CaseInsensitiveOption);
            return std::ranges::find_if(
                       names, [&](const std::string& name) { return QString::fromStdString(name).contains(wanted); }) -
                   names.begin();
        };
        const HeightColumns columns{separator, find("^((user|person|participant|subject)[ _-]?(id)?|p?id)$"),
                                    find(R"(^height[ _(\[]*(c?m)?[)\]]?$)")};
        if (std::max(columns.person, columns.height) < names.size()) return columns;
    }
    return std::nullopt;
}

std::optional<double> parseHeight(std::string_view cell) {
    const std::size_t dash = cell.find('-');
    const std::optional<double> low = NumberReader().number(trimBlanks(cell.substr(0, dash)));
    const std::optional<double> high =
        dash == std::string_view::npos ? low : NumberReader().number(trimBlanks(cell.substr(dash + 1)));
    if (!low || !high) return std::nullopt;
    const double middle = (*low + *high) / 2;
    // Nobody's height in metres is anybody's in centimetres.
    const double metres = middle > 3 ? middle / 100 : middle;
    return std::isnan(metres) || (metres >= 0.8 && metres <= 2.6) ? std::optional(metres) : std::nullopt;
}

}  // namespace

std::map<std::string, double> readHeights(const std::filesystem::path& file) {
    const std::string text = readTableText(file);
    std::map<std::string, double> heights;
    std::optional<HeightColumns> columns;
    std::vector<std::string_view> cells;
    std::string_view rest = text;
    for (int line = 1; !rest.empty() && (columns || line <= HeaderSearch::lineLimit); ++line) {
        const std::string_view row = takeLine(rest);
        if (!columns) {
            columns = findHeightColumns(row);
            continue;
        }
        splitCells(row, columns->separator, cells);
        cells.resize(std::max({cells.size(), columns->person + 1, columns->height + 1}));
        const std::optional<double> height = parseHeight(cells[columns->height]);
        const std::string place = fmt::format("line {}", line);
        if (!height) {
            throw InputError(file, place,
                             fmt::format("expected a height such as 1.72, 172 or 1.71-1.75, found \"{:.60}\"",
                                         cells[columns->height]));
        }
        if (std::isnan(*height)) continue;
        std::string_view person = cells[columns->person];
        // pandas writes whole numbers so once their column has a gap.
        if (person.ends_with(".0")) person.remove_suffix(2);
        if (heights.emplace(person, *height).first->second != *height) {
            throw InputError(file, place, fmt::format("\"{:.60}\" has a second height", person));
        }
    }
    if (!columns) throw InputError(file, R"(no header has the columns "id" (or "user", "person") and "height")");
    return heights;
}

}  // namespace sightline
