#include "study/import/tidy_table.h"

#include <fmt/format.h>

#include <QStringDecoder>

#include "core/base/error.h"
#include "core/files/json.h"

namespace sightline::study {
namespace {

QString plainName(const std::string& name) {
    return QString::fromStdString(name).toLower().removeIf([](QChar letter) { return !letter.isLetterOrNumber(); });
}

/// Whether `line` ends inside a quoted cell. A quote opens one only at a cell's start, so an inch mark does not.
bool endsInQuotes(std::string_view line, bool quoted) {
    for (std::size_t at = line.find('"'); at != std::string_view::npos; at = line.find('"', at + 1)) {
        if (quoted && line.substr(at, 2) == "\"\"") {
            ++at;
        } else {
            quoted = !quoted && (at == 0 || std::ranges::count(cellSeparators, line[at - 1]) > 0);
        }
    }
    return quoted;
}

}  // namespace

std::optional<int> findColumn(const std::vector<std::string>& header, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const auto found = std::ranges::find(header, plainName(name), plainName);
        if (found != header.end()) return static_cast<int>(found - header.begin());
    }
    return {};
}

TidyTable::TidyTable(std::filesystem::path file, const std::vector<std::string>& telltales) : file_(std::move(file)) {
    constexpr int mostTitleRows = 20;
    constexpr std::size_t longestHeader = 100'000;
    const std::string bytes = readFile(file_, 256 * megabyte);
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    text_ = QString(decoder(bytes)).remove(QChar::Null).normalized(QString::NormalizationForm_C).toStdString();
    if (decoder.hasError()) throw InputError(file_, "is not UTF-8 text; save it as CSV UTF-8");
    rest_ = text_;
    for (int row = 0; row < mostTitleRows && !rest_.empty(); ++row) {
        const std::string_view record = takeRecord().substr(0, longestHeader);
        for (const char separator : cellSeparators) {
            if (separator == ' ' || record.empty()) continue;
            header_ = splitHeader(record, separator);
            separator_ = separator;
            if (std::ssize(header_) - std::ranges::count(header_, "") > 1 && findColumn(header_, telltales)) return;
        }
    }
    throw InputError(file_, fmt::format("has no column for the condition, such as {}; name it with --condition, or "
                                        "with --left and --right",
                                        fmt::join(telltales, ", ")));
}

std::string_view TidyTable::takeRecord() {
    line_ = ++linesTaken_;
    const std::string_view first = takeLine(rest_);
    std::string_view last = first;
    for (bool quoted = endsInQuotes(first, false); quoted; quoted = endsInQuotes(last, true)) {
        if (rest_.empty()) throw InputError(file_, fmt::format("line {}", line_), "a quote is never closed");
        last = takeLine(rest_);
        ++linesTaken_;
    }
    return {first.data(), last.data() + last.size()};
}

bool TidyTable::next() {
    while (!rest_.empty()) {
        splitCells(takeRecord(), separator_, cells_);
        while (cells_.size() > header_.size() && cells_.back().empty()) cells_.pop_back();
        if (cells_.size() > header_.size()) {
            throw InputError(file_, fmt::format("line {}", line_),
                             fmt::format("has {} cells, and the header {}", cells_.size(), header_.size()));
        }
        if (!std::ranges::equal(cells_, header_)) return true;
    }
    return false;
}

std::string TidyTable::text(int column) const {
    if (column >= std::ssize(cells_)) return {};
    const std::string_view cell = cells_[column];
    // Not "none", which is a usual name for a condition.
    for (const std::string_view missing : {"null", "undefined", "NA", "N/A", "#N/A", "nan", "NaN", "\""}) {
        if (cell == missing) return {};
    }
    return QString::fromUtf8(cell.data(), std::ssize(cell)).replace("\"\"", "\"").simplified().toStdString();
}

double TidyTable::number(int column) {
    const std::string cell = text(column);
    // jsPsych's surveys write {"Q0":3}, and PsychoPy's keyboard ['3'].
    if (cell.starts_with('{') && cell.size() < 1000) {
        const Json survey = Json::parse(cell, nullptr, false);
        if (survey.is_object() && survey.size() == 1 && survey.front().is_number()) return survey.front();
    }
    const bool isKey = cell.size() > 4 && cell.starts_with("['") && cell.ends_with("']");
    const std::optional<double> value = numbers_.number(isKey ? cell.substr(2, cell.size() - 4) : cell);
    if (!value)
        fail(column, fmt::format("\"{}\" is not a number, or has another decimal mark than the rows before",
                                 cell.substr(0, 40)));
    return *value;
}

void TidyTable::fail(int column, const std::string& cause) const {
    throw InputError(file_, fmt::format("line {}, column {}", line_, header_[column]), cause);
}

}  // namespace sightline::study
