#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sightline {

/// A table with a row for each person, such as a study's demographics.
struct PersonTable {
    struct Row {
        int line = 0;
        std::string person;
        /// One for each column.
        std::vector<std::string> cells;
    };

    std::filesystem::path file;
    std::vector<std::string> columns;
    std::size_t personColumn = 0;
    std::vector<Row> rows;

    /// The first whose name fits a regular expression, in any letter case.
    [[nodiscard]] std::optional<std::size_t> columnMatching(const char* pattern) const;
    /// In any letter case. Throws an InputError that lists the columns.
    [[nodiscard]] std::size_t columnNamed(const std::string& name) const;
};

/// Its header has a column for the person (id, user, person, participant or subject) and, if `pattern` is given, one
/// that fits it. Nothing if there is no such header.
std::optional<PersonTable> findPersonTable(const std::filesystem::path& file, const char* pattern = nullptr);

/// Throws an InputError if there is no such header, or if a person has two different rows.
PersonTable readPersonTable(const std::filesystem::path& file);

/// A number, or the middle of a band such as 1.71-1.75. NaN for an empty cell, and nothing for other text.
std::optional<double> numberOrBand(std::string_view cell);

/// A cell's text, in which a quotation mark was written twice.
std::string cellText(std::string_view cell);

}  // namespace sightline
