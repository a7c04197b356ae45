#pragma once

#include "core/tables/csv_writer.h"
#include "privacy/attack/person_table.h"
#include "privacy/release/release_key.h"

namespace sightline {

/// Chosen columns of a table with a row for each person.
class PeopleRelease {
public:
    /// Throws an InputError if a column is missing or names the person, or if the table has none of the `sources`'
    /// people.
    PeopleRelease(const std::filesystem::path& file, const std::vector<std::string>& columns,
                  const std::vector<RecordingSource>& sources);

    /// The rows of the people in `key`, under their pseudonyms and in their order. It adds what must be said to
    /// `notes`.
    [[nodiscard]] CsvWriter table(const ReleaseKey& key, std::vector<std::string>& notes) const;
    [[nodiscard]] std::vector<std::string> columnNames() const;

private:
    PersonTable table_;
    std::vector<std::size_t> columns_;
};

}  // namespace sightline
