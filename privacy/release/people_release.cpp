#include "privacy/release/people_release.h"

#include <fmt/format.h>

#include <set>

#include "privacy/release/event_logs.h"

namespace sightline {

PeopleRelease::PeopleRelease(const std::filesystem::path& file, const std::vector<std::string>& columns,
                             const std::vector<RecordingSource>& sources)
    : table_(readPersonTable(file)) {
    if (columns.empty()) throw InputError(file, "say which of its columns to release, with --columns");
    for (const std::string& name : columns) {
        columns_.push_back(table_.columnNamed(name));
        if (columns_.back() == table_.personColumn)
            throw InputError(file, fmt::format("\"{}\" would undo the pseudonyms", name));
    }
    std::set<std::string> people;
    for (const RecordingSource& source : sources) people.insert(source.label.person);
    if (std::ranges::none_of(table_.rows, [&](const PersonTable::Row& row) { return people.contains(row.person); }))
        throw InputError(file, fmt::format("has none of the recorded people, such as \"{}\"", *people.begin()));
}

std::vector<std::string> PeopleRelease::columnNames() const {
    std::vector<std::string> names;
    names.reserve(columns_.size());
    for (const std::size_t column : columns_) names.push_back(table_.columns[column]);
    return names;
}

CsvWriter PeopleRelease::table(const ReleaseKey& key, std::vector<std::string>& notes) const {
    std::map<std::string, std::string> pseudonyms;
    for (const KeyEntry& entry : key) pseudonyms[entry.label.person] = entry.pseudonym;
    std::map<std::string, std::vector<std::string>> rows;
    std::map<std::vector<std::string>, int> alike;
    for (const PersonTable::Row& row : table_.rows) {
        if (!pseudonyms.contains(row.person)) continue;
        std::vector<std::string>& cells = rows[pseudonyms[row.person]];
        for (const std::size_t column : columns_) cells.push_back(row.cells[column]);
        ++alike[cells];
    }
    std::vector<std::string> header = columnNames();
    header.insert(header.begin(), "person");
    CsvWriter table(header);
    for (const auto& [pseudonym, cells] : rows) {
        table.text(pseudonym);
        for (const std::string& cell : cells) writeCell(table, cell);
        table.endRow();
    }
    if (rows.size() < pseudonyms.size())
        notes.push_back(fmt::format("{} of the people have no row in the table", pseudonyms.size() - rows.size()));
    if (const auto unique = std::ranges::count_if(alike, [](const auto& group) { return group.second == 1; });
        unique > 0) {
        notes.push_back(
            fmt::format("{} of the {} rows of people.csv are unlike any other, and so name their person to "
                        "anyone who knows those facts. The audit looks only at motion",
                        unique, rows.size()));
    }
    return table;
}

}  // namespace sightline
