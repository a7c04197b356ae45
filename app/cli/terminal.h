#pragma once

#include "app/cli/command.h"

// What commands print.
namespace sightline {

/// "--flag", or "FILE" for a positional setting.
std::string argumentName(const Setting& setting);
std::string commandHelp(const Command& command, const SettingList& settings);
std::string overallHelp(const std::vector<Command>& commands);

/// A result as indented "key: value" lines, with lists of flat objects as tables.
std::string readableResult(const Json& result);

/// One line on standard error, in place of any progress line.
void printDiagnostic(const std::string& message);

/// Reports on standard error: one line that updates on a terminal, and otherwise a line every five seconds.
Progress terminalProgress();
void clearProgressLine();

}  // namespace sightline
