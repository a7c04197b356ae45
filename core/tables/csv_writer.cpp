#include "core/tables/csv_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/files/files.h"

namespace sightline {

CsvWriter::CsvWriter(const std::vector<std::string>& columns) {
    for (const std::string& column : columns) text(column);
    endRow();
}

void CsvWriter::startCell() {
    if (rowStarted_) contents_ += ',';
    rowStarted_ = true;
}

CsvWriter& CsvWriter::text(std::string_view value) {
    startCell();
    const std::size_t first = value.find_first_not_of(" \t\r\n");
    const bool formula = first != std::string_view::npos && value.find_first_of("=+-@") == first;
    // Spreadsheets in many locales also split at semicolons and tabs.
    const bool quoted = value.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    if (quoted) contents_ += '"';
    if (formula) contents_ += '\'';
    for (const char c : value) contents_.append(c == '"' ? 2 : 1, c);
    if (quoted) contents_ += '"';
    return *this;
}

CsvWriter& CsvWriter::number(double value) {
    startCell();
    if (!std::isnan(value)) fmt::format_to(std::back_inserter(contents_), "{}", value);
    return *this;
}

void CsvWriter::endRow() {
    contents_ += '\n';
    rowStarted_ = false;
}

std::string CsvWriter::fileContents() const {
    const bool ascii = std::ranges::all_of(contents_, [](unsigned char c) { return c < 0x80; });
    return ascii ? contents_ : "\xEF\xBB\xBF" + contents_;
}

void CsvWriter::save(const std::filesystem::path& path) const {
    writeFileAtomically(path, fileContents());
}

}  // namespace sightline
