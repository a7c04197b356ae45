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

    return evaluationReport(names, settings, episodes);
}

}  // namespace sightline
