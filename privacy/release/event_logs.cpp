#include "privacy/release/event_logs.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include "core/tables/table_text.h"
#include "privacy/attack/person_table.h"

namespace sightline {
namespace {

namespace fs = std::filesystem;

bool sameWord(const std::string& one, const std::string& other) {
    return QString::fromStdString(one).compare(QString::fromStdString(other), Qt::CaseInsensitive) == 0;
}

/// The source that a log belongs to: the only one in its folder, or the one whose name its own starts with.
std::optional<std::size_t> ownerOfLog(const fs::path& log, const std::map<std::string, std::size_t>& byName,
                                      const std::multimap<fs::path, std::size_t>& byFolder) {
    const auto [first, last] = byFolder.equal_range(log.parent_path());
    if (first != last && std::next(first) == last) return first->second;
    const std::string name = log.generic_string();
    for (std::size_t end = name.size(); end > 0 && (end = name.find_last_of("_-. ", end - 1)) != std::string::npos;) {
        if (const auto found = byName.find(name.substr(0, end)); found != byName.end()) return found->second;
    }
    return std::nullopt;
}

struct EventTable {
    std::vector<std::string> columns;
    std::size_t timeColumn = 0;
    /// In the file's unit.
    std::vector<double> times;
    std::vector<std::vector<std::string_view>> rows;
};

EventTable parseEvents(const fs::path& file, std::string_view text, const std::string& timeName) {
    EventTable table;
    std::optional<char> separator;
    NumberReader numbers;
    std::vector<std::string_view> cells;
    const auto isTime = [&](std::string_view name) { return sameWord(std::string(name), timeName); };
    for (int line = 1; !text.empty() && (separator || line <= HeaderSearch::lineLimit); ++line) {
        const std::string_view row = takeLine(text);
        if (separator) {
            splitCells(row, *separator, cells);
            // An empty row, or the header again where the logger restarted.
            if (cells.size() <= table.timeColumn || cells[table.timeColumn].empty() || isTime(cells[table.timeColumn]))
                continue;
            const std::optional<double> time = numbers.number(cells[table.timeColumn]);
            if (!time) {
                throw InputError(file, fmt::format("line {}", line),
                                 fmt::format("expected a time, found \"{:.60}\"", cells[table.timeColumn]));
            }
            table.times.push_back(*time);
            table.rows.push_back(cells);
            continue;
        }
        for (const char each : cellSeparators) {
            table.columns = splitHeader(row, each);
            table.timeColumn = std::ranges::find_if(table.columns, isTime) - table.columns.begin();
            if (table.timeColumn == table.columns.size()) continue;
            separator = each;
            break;
        }
    }
    if (!separator || timeName.empty())
        throw InputError(file,
                         fmt::format("has no column \"{}\", so it cannot be put on its recording's clock", timeName));
    return table;
}

bool holdsWords(const EventTable& table, std::size_t column) {
    static const QRegularExpression aboutWhenOrWho(
        "time|date|stamp|clock|user|person|participant|subject|player|mail|^(p?id|name|ip)$",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression twoLetters(R"(\p{L}{2}|^\p{L}$)");
    if (table.columns[column].empty() || QString::fromStdString(table.columns[column]).contains(aboutWhenOrWho))
        return false;
    return std::ranges::all_of(table.rows, [&](const std::vector<std::string_view>& row) {
        return column >= row.size() || row[column].empty() || QString::fromUtf8(row[column]).contains(twoLetters);
    });
}

}  // namespace

EventLogs::EventLogs(const RecordingSet& set, const std::vector<std::string>& names) : bySource_(set.sources.size()) {
    std::map<std::string, std::size_t> byName;
    std::multimap<fs::path, std::size_t> byFolder;
    for (std::size_t i = 0; i < set.sources.size(); ++i) {
        byName[set.sources[i].name] = i;
        if (!set.sources[i].files.empty()) byFolder.emplace(set.sources[i].files[0].parent_path(), i);
    }
    for (std::size_t name = 0; name < names.size(); ++name) {
        bool found = false;
        for (const fs::path& log : set.otherTables) {
            if (!QString::fromStdString(log.filename())
                     .contains(QString::fromStdString(names[name]), Qt::CaseInsensitive))
                continue;
            const std::optional<std::size_t> owner = ownerOfLog(log, byName, byFolder);
            if (!owner) continue;
            auto& logs = bySource_[*owner];
            if (!logs.empty() && logs.back().first == name) {
                throw InputError(set.root / log, fmt::format("\"{}\" names both it and {}. Give a longer name",
                                                             names[name], logs.back().second.filename().string()));
            }
            logs.emplace_back(name, set.root / log);
            found = true;
        }
        if (!found) throw InputError(fmt::format("no recording has an event log named \"{}\" beside it", names[name]));
    }
}

CarriedEvents carryEvents(const fs::path& file, const EventFrame& frame, const std::vector<std::string>& columns) {
    const std::string text = readTableText(file);
    const EventTable events = parseEvents(file, text, frame.mapping.time);
    std::vector<std::size_t> kept;
    std::vector<std::string> header{"T"};
    for (std::size_t column = 0; column < events.columns.size(); ++column) {
        const auto isThis = [&](const std::string& name) { return sameWord(name, events.columns[column]); };
        if (column == events.timeColumn ||
            !(columns.empty() ? holdsWords(events, column) : std::ranges::any_of(columns, isThis)))
            continue;
        kept.push_back(column);
        header.push_back(events.columns[column]);
    }
    // A name as short as "3" would also match a table's number.
    constexpr std::size_t shortestName = 3;
    const QString person = QString::fromStdString(frame.person);
    CarriedEvents carried{CsvWriter(header), 0, {header.begin() + 1, header.end()}};
    for (std::size_t row = 0; row < events.rows.size(); ++row) {
        const double tick =
            std::round((events.times[row] / frame.mapping.unitsPerSecond() - frame.start) * frame.rateHz);
        if (!(tick >= 0 && tick <= frame.seconds * frame.rateHz)) continue;
        carried.table.number(std::abs(tick) / frame.rateHz);
        for (const std::size_t column : kept) {
            const std::string_view cell = column < events.rows[row].size() ? events.rows[row][column] : "";
            QString words = QString::fromStdString(cellText(cell));
            if (frame.person.size() >= shortestName)
                words.replace(person, QString::fromStdString(frame.pseudonym), Qt::CaseInsensitive);
            writeCell(carried.table, words.toStdString());
        }
        carried.table.endRow();
        ++carried.rows;
    }
    return carried;
}

void writeCell(CsvWriter& table, const std::string& cell) {
    const std::optional<double> number = cell.starts_with('-') ? NumberReader().number(cell) : std::nullopt;
    number && !std::isnan(*number) ? table.number(*number) : table.text(cell);
}

}  // namespace sightline
