#include "study/methods/checked_method.h"

#include "learning/policies/output_policy.h"
#include "privacy/plugins/own_defence.h"
#include "privacy/recording/recording_folder.h"

namespace sightline {

SettingList MethodSettings::describe() {
    return {
        Setting("name", &name, "Name", "What it is called in lists, figures and commands.").positional().required(),
        Setting("policy", &policy, "Policy", "An output policy: an ONNX file, or a run's folder."),
        Setting("program", &program, "Defence program",
                "A command that filters poses as disturb - does. {seed}, {strength} and {floor} in it are filled in."),
        Setting("released", &released, "Defence's output", "A folder with each recording as your defence left it.")
            .folder()};
}

OwnMethod checkedMethod(const MethodSettings& settings) {
    const std::array given{!settings.policy.empty(), !settings.program.empty(), !settings.released.empty()};
    if (std::ranges::count(given, true) != 1)
        throw InputError("give one of a policy, a program and a folder of released recordings");
    const bool taken =
        std::ranges::count(policyNames(), settings.name) + std::ranges::count(defenceNames(), settings.name) > 0;
    if (taken && !findOwnMethod(settings.name))
        throw InputError("\"" + settings.name + "\" is built in; choose another name");
    if (!settings.program.empty())
        return {settings.name, OwnMethod::Kind::Program, settings.program, std::filesystem::current_path()};
    if (!settings.policy.empty()) {
        loadPolicy(absolute(settings.policy));
        return {settings.name, OwnMethod::Kind::Policy, absolute(settings.policy)};
    }
    if (!is_directory(settings.released)) throw InputError(settings.released, "is not a folder");
    return {settings.name, OwnMethod::Kind::Folder, RecordingFolder(absolute(settings.released)).root()};
}

}  // namespace sightline
