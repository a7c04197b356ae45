#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sightline {

/// Builds an RFC 4180 table in UTF-8: `csv.text(name).number(score).endRow()`.
class CsvWriter {
public:
    explicit CsvWriter(const std::vector<std::string>& columns);

    /// Text that a spreadsheet would run as a formula gets a leading apostrophe.
    CsvWriter& text(std::string_view value);
    /// The shortest digits that read back exactly. NaN is an empty cell.
    CsvWriter& number(double value);
    void endRow();

    [[nodiscard]] const std::string& contents() const { return contents_; }
    /// A table with text beyond ASCII starts with a byte-order mark, without which Excel garbles it.
    [[nodiscard]] std::string fileContents() const;
    /// Atomically writes `fileContents`.
    void save(const std::filesystem::path& path) const;

private:
    void startCell();

    std::string contents_;
    bool rowStarted_ = false;
};

}  // namespace sightline
