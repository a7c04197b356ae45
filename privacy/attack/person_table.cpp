#include "privacy/attack/person_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QRegularExpression>
#include <map>

#include "core/tables/table_text.h"
#include "privacy/recording/recording.h"

namespace sightline {
namespace {

/// The separator with which `line` is the header, whose columns are then in `table`.
std::optional<char> takePersonHeader(std::string_view line, const char* pattern, PersonTable& table) {
    for (const char separator : cellSeparators) {
        // Without a second name to go by, a title such as "Participant data" would pass for a header.
        if (separator == ' ' && pattern == nullptr) continue;
        table.columns = splitHeader(line, separator);
        const auto person = table.columnMatching("^((user|person|participant|subject)[ _-]?(id)?|p?id)$");
        if (!person || table.columns.size() < 2 || (pattern != nullptr && !table.columnMatching(pattern))) continue;
        table.personColumn = *person;
        return separator;
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::size_t> PersonTable::columnMatching(const char* pattern) const {
    const QRegularExpression wanted(pattern, QRegularExpression::CaseInsensitiveOption);
    const auto found = std::ranges::find_if(
        columns, [&](const std::string& name) { return QString::fromStdString(name).contains(wanted); });
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

std::size_t PersonTable::columnNamed(const std::string& name) const {
    // A list on the command line is split at commas, so a long name may be given by its start.
    const std::string start = "^" + QRegularExpression::escape(QString::fromStdString(name)).toStdString();
    for (const std::string& pattern : {start + "$", start + "\\b"}) {
        if (const std::optional<std::size_t> column = columnMatching(pattern.c_str())) return *column;
    }
    throw InputError(file, fmt::format("has no column \"{}\", only {:.40}", name, fmt::join(columns, "; ")));
}

std::optional<PersonTable> findPersonTable(const std::filesystem::path& file, const char* pattern) {
    constexpr std::size_t mostColumns = 1000;
    const std::string text = readTableText(file);
    PersonTable table;
    table.file = file;
    std::optional<char> separator;
    std::vector<std::string_view> cells;
    std::string_view rest = text;
    for (int line = 1; !rest.empty() && (separator || line <= HeaderSearch::lineLimit); ++line) {
        const std::string_view row = takeLine(rest);
        if (!separator) {
            separator = takePersonHeader(row, pattern, table);
            if (separator && table.columns.size() > mostColumns)
                throw InputError(file, fmt::format("has more than {} columns", mostColumns));
            continue;
        }
        splitCells(row, *separator, cells);
        cells.resize(table.columns.size());
        std::string_view person = cells[table.personColumn];
        // pandas writes whole numbers so once their column has a gap.
        if (person.ends_with(".0")) person.remove_suffix(2);
        if (person.empty()) continue;
        table.rows.push_back({line, std::string(person), {}});
        std::ranges::transform(cells, std::back_inserter(table.rows.back().cells), cellText);
    }
    return separator ? std::optional(table) : std::nullopt;
}

PersonTable readPersonTable(const std::filesystem::path& file) {
    std::optional<PersonTable> table = findPersonTable(file);
    if (!table)
        throw InputError(file, R"(no header has a column "id" (or "user", "person", "participant") and another)");
    std::map<std::string, std::vector<std::string>> seen;
    std::erase_if(table->rows, [&](const PersonTable::Row& row) {
        const auto [earlier, isNew] = seen.emplace(row.person, row.cells);
        if (earlier->second == row.cells) return !isNew;
        throw InputError(file, fmt::format("line {}", row.line),
                         fmt::format("\"{:.60}\" has a second row", row.person));
    });
    return std::move(*table);
}

std::optional<double> numberOrBand(std::string_view cell) {
    if (const std::optional<double> number = NumberReader().number(cell)) return number;
    const std::size_t dash = cell.find('-');
    if (dash == std::string_view::npos) return std::nullopt;
    const std::optional<double> low = NumberReader().number(trimBlanks(cell.substr(0, dash)));
    const std::optional<double> high = NumberReader().number(trimBlanks(cell.substr(dash + 1)));
    return low && high ? std::optional((*low + *high) / 2) : std::nullopt;
}

std::string cellText(std::string_view cell) {
    return QByteArray(cell.data(), std::ssize(cell)).replace("\"\"", "\"").toStdString();
}

}  // namespace sightline
