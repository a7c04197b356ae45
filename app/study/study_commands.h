#pragma once

#include "app/cli/command.h"

namespace sightline::study {

inline Setting folderSetting(std::filesystem::path* folder) {
    return Setting("study", folder, "Study", "The study's folder.").positional().required().folder();
}

Json newCommand(Invocation& invocation);
Json designCommand(Invocation& invocation);
Json duplicateCommand(Invocation& invocation);
Json showCommand(Invocation& invocation);
Json powerCommand(Invocation& invocation);
Json wordingCommand(Invocation& invocation);
Json renderCommand(Invocation& invocation);

Json runCommand(Invocation& invocation);
Json withdrawCommand(Invocation& invocation);
Json mergeCommand(Invocation& invocation);
Json simulateCommand(Invocation& invocation);
Json importCommand(Invocation& invocation);
Json analyseCommand(Invocation& invocation);
Json exportCommand(Invocation& invocation);

}  // namespace sightline::study
