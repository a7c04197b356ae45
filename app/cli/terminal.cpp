#include "app/cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <QString>

#include "core/base/stopwatch.h"
#include "core/process/version.h"
#include "core/settings/setting_help.h"

namespace sightline {
namespace {

std::string settingHelp(const Setting& setting) {
    std::string name = argumentName(setting);
    if (setting.is<bool>() && setting.value() == true) name = "--[no-]" + setting.flag();
    return fmt::format("  {:<26} {}\n", name, fullHelp(setting));
}

std::string cell(const Json& value) {
    if (value.is_null()) return "-";
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number_float()) return fmt::format("{:.5g}", value.get<double>());
    if (!value.is_array()) return toText(value);
    std::vector<std::string> cells;
    for (const Json& item : value) cells.push_back(item.is_array() ? "[" + cell(item) + "]" : cell(item));
    return fmt::format("{}", fmt::join(cells, ", "));
}

std::string table(const Json& rows, const std::string& indent) {
    std::vector<std::string> lines(rows.size() + 1, indent);
    for (const auto& column : rows.front().items()) {
        std::vector<std::string> cells = {column.key()};
        for (const Json& row : rows) cells.push_back(cell(row.value(column.key(), Json())));
        const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
        for (std::size_t i = 0; i < cells.size(); ++i) lines[i] += fmt::format("{:<{}}  ", cells[i], width);
    }
    for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

std::string indented(const Json& object, const std::string& indent) {
    std::string text;
    for (const auto& item : object.items()) {
        const Json& value = item.value();
        const bool isTable = value.is_array() && !value.empty() && std::ranges::all_of(value, &Json::is_object);
        text += indent + item.key() + ":";
        text += value.is_object() ? "\n" + indented(value, indent + "  ")
                : isTable         ? "\n" + table(value, indent + "  ")
                                  : " " + cell(value) + "\n";
    }
    return text;
}

}  // namespace

std::string argumentName(const Setting& setting) {
    return setting.isPositional ? QString::fromStdString(setting.key).toUpper().toStdString() : "--" + setting.flag();
}

std::string commandHelp(const Command& command, const SettingList& settings) {
    std::string usage = "Usage: sightline " + command.name;
    std::string details;
    for (const Setting& setting : settings) {
        const std::string name = argumentName(setting);
        if (setting.isPositional) usage += setting.isRequired ? " " + name : " [" + name + "]";
        details += settingHelp(setting);
    }
    return fmt::format("{} [options]\n{}\n\n{}", usage, command.summary, details);
}

std::string overallHelp(const std::vector<Command>& commands) {
    std::string text = fmt::format(
        "Sightline {}: experiments on the safety of AR and the privacy of VR\n\n"
        "Usage: sightline [PROJECT]          opens the studio\n"
        "       sightline COMMAND [options]  see sightline COMMAND --help\n\n",
        version());
    for (const Command& command : commands) text += fmt::format("  {:<26} {}\n", command.name, command.summary);
    return text;
}

std::string readableResult(const Json& result) {
    return indented(result, "");
}

void clearProgressLine() {
    if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r\x1b[K");
}

void printDiagnostic(const std::string& message) {
    clearProgressLine();
    fmt::print(stderr, "sightline: {}\n", message);
}

Progress terminalProgress() {
    return Progress([sinceLine = Stopwatch()](double fraction, const std::string& stage) mutable {
        const bool terminal = isatty(STDERR_FILENO) != 0;
        if (sinceLine.seconds() < (terminal ? 0.2 : 5)) return;
        sinceLine = {};
        clearProgressLine();
        fmt::print(stderr, "{:3.0f}% {}{}", 100 * fraction, stage, terminal ? "" : "\n");
    });
}

}  // namespace sightline
