#include "core/settings/setting_help.h"

#include <fmt/ranges.h>

#include <cmath>

namespace sightline {

std::string fullHelp(const Setting& setting) {
    std::vector<std::string> notes;
    if (!setting.choices.empty()) notes.push_back(fmt::format("{}", fmt::join(setting.choices, "|")));
    if (std::isfinite(setting.min) && std::isfinite(setting.max)) {
        notes.push_back(fmt::format("{:.10g} to {:.10g}", setting.min, setting.max));
    }
    if (!setting.unit.empty()) notes.push_back("in " + setting.unit);
    if (setting.isRequired) {
        notes.emplace_back("required");
    } else if (!setting.text().empty() && !setting.is<bool>()) {
        notes.push_back("default " + setting.text());
    }
    return notes.empty() ? setting.help : fmt::format("{} ({})", setting.help, fmt::join(notes, "; "));
}

}  // namespace sightline
