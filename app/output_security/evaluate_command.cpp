#include "app/output_security/commands.h"
#include "core/base/error.h"
#include "learning/evaluation/evaluate.h"

namespace sightline {

Json evaluatePolicyCommand(Invocation& invocation) {
    std::vector<std::string> names = {"shipped"};
    EvaluateSettings settings;
    invocation.parse(SettingList{policySetting(&names)} + settings.describe());
    if (names.empty()) throw InputError("--policy needs a name");
    std::vector<OutputPolicy> policies;
    std::ranges::transform(names, std::back_inserter(policies), loadPolicy);
    const auto episodes = evaluate(policies, settings, invocation.progress());

    Json rows = Json::array();
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Measures measures = combine(episodes[index]);
        Json row = {{"policy", names[index]}};
        for (const auto& [key, member] : measureKeys) row[key] = measures.*member;
        rows.push_back(row);
    }
    Json result = names.size() == 1 ? rows.front() : Json{{"policies", rows}};
    result["episodes"] = settings.episodes;
    result["guard"] = settings.guard;
    return result;
}

}  // namespace sightline
