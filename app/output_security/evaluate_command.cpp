#include "app/output_security/commands.h"
#include "core/base/error.h"
#include "core/files/files.h"
#include "learning/evaluation/comparison.h"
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

Json comparePoliciesCommand(Invocation& invocation) {
    ComparisonSettings settings;
    std::filesystem::path out;
    invocation.parse(settings.describe() +
                     SettingList{Setting("out", &out, "File", "Also writes every measure to this .csv file.")});
    if (!out.empty() && lowerExtension(out) != ".csv") throw InputError(out, "should end in .csv");
    invocation.claim(out);
    const Comparison comparison = comparePolicies(
        settings, loadScenarios(settings.evaluation.scenarios, settings.evaluation.variation), invocation.progress());
    if (!out.empty()) tableOf(comparison).save(out);

    Json rows = Json::array();
    for (std::size_t column = 0; column < comparison.scenarios.size(); ++column) {
        for (std::size_t row = 0; row < comparison.policies.size(); ++row) {
            const ComparisonCell& cell = comparison.cells[row][column];
            const Estimate& cover = cell.of(&Measures::cover);
            rows.push_back({{"scenario", comparison.scenarios[column]},
                            {"policy", comparison.policies[row]},
                            {"cover", cover.value},
                            {"low", cover.low},
                            {"high", cover.high},
                            {"kept", cell.of(&Measures::kept).value},
                            {"displacement_deg", cell.of(&Measures::displacementDeg).value},
                            {"jitter_deg", cell.of(&Measures::jitterDeg).value},
                            {"seeds", cell.seeds}});
        }
    }
    Json result = {{"cells", rows}, {"guard", settings.evaluation.guard}};
    result.update(perceptionReport(settings.evaluation.perception));
    return result;
}

}  // namespace sightline
