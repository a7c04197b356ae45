#pragma once

#include <QString>
#include <filesystem>
#include <string>

namespace sightline {

inline QString qString(const std::string& text) {
    return QString::fromStdString(text);
}
inline std::filesystem::path toPath(const QString& path) {
    return path.toStdString();
}

/// For tooltips and other places where Qt would read users' text as markup. It also wraps long lines.
inline QString plainRichText(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

}  // namespace sightline
