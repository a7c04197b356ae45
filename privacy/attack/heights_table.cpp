#include "privacy/attack/heights_table.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "privacy/attack/person_table.h"

namespace sightline {
namespace {

std::optional<double> parseHeight(std::string_view cell) {
    const std::optional<double> middle = numberOrBand(cell);
    if (!middle) return std::nullopt;
    // Nobody's height in metres is anybody's in centimetres.
    const double metres = *middle > 3 ? *middle / 100 : *middle;
    return std::isnan(metres) || (metres >= 0.8 && metres <= 2.6) ? std::optional(metres) : std::nullopt;
}

}  // namespace

std::map<std::string, double> readHeights(const std::filesystem::path& file) {
    constexpr const char* heightColumn = R"(^height[ _(\[]*(c?m)?[)\]]?$)";
    const std::optional<PersonTable> table = findPersonTable(file, heightColumn);
    if (!table) throw InputError(file, R"(no header has the columns "id" (or "user", "person") and "height")");
    const std::size_t column = table->columnMatching(heightColumn).value();
    std::map<std::string, double> heights;
    for (const PersonTable::Row& row : table->rows) {
        const std::optional<double> height = parseHeight(row.cells[column]);
        const std::string place = fmt::format("line {}", row.line);
        if (!height) {
            throw InputError(
                file, place,
                fmt::format("expected a height such as 1.72, 172 or 1.71-1.75, found \"{:.60}\"", row.cells[column]));
        }
        if (!std::isnan(*height) && heights.emplace(row.person, *height).first->second != *height)
            throw InputError(file, place, fmt::format("\"{:.60}\" has a second height", row.person));
    }
    return heights;
}

}  // namespace sightline
