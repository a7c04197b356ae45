#include "scene/tracks/text_rows.h"

#include <fmt/format.h>

#include <QString>
#include <QTextStream>

#include "core/base/error.h"
#include "core/files/files.h"

namespace sightline {

TextRows::TextRows(std::filesystem::path file, Progress progress)
    : file_(std::move(file)),
      progress_(std::move(progress)),
      text_(QTextStream(QByteArray::fromStdString(readFile(file_, maxTrackFileBytes))).readAll().toStdString()),
      rest_(text_) {}

bool TextRows::next(char separator) {
    while (!rest_.empty()) {
        if (lineNumber_++ % 4096 == 0)
            progress_.report(1 - double(rest_.size()) / double(text_.size()), "Reading tracks");
        line_ = takeLine(rest_);
        if (line_.find_first_not_of(" \t,;|\"") == std::string_view::npos) continue;
        splitCells(line_, separator, cells_);
        return true;
    }
    return false;
}

std::string_view TextRows::text(std::size_t column) const {
    if (column >= cells_.size())
        fail(fmt::format("it has {} columns, and needs at least {}", cells_.size(), column + 1));
    return cells_[column];
}

double TextRows::numberOrMissing(std::size_t column, double limit) {
    double value = 0;
    const std::string_view cell = text(column).substr(0, 60);
    if (!numbers_.read(cell, value))
        fail(fmt::format("column {} has \"{}\", which is not a number like the others", column + 1, cell));
    if (std::abs(value) > limit)
        fail(fmt::format("column {} has {}, beyond the limit of {}", column + 1, value, limit));
    return value;
}

double TextRows::number(std::size_t column, double limit) {
    const double value = numberOrMissing(column, limit);
    if (std::isnan(value)) fail(fmt::format("column {} has no number", column + 1));
    return value;
}

void TextRows::fail(const std::string& cause) const {
    throw InputError(file_, fmt::format("line {}", lineNumber_), cause);
}

}  // namespace sightline
