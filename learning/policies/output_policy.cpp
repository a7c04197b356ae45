#include "learning/policies/output_policy.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "learning/policies/baselines.h"
#include "learning/policies/learned_policy.h"

namespace sightline {
namespace {

void leaveAlone(const Stage& stage, std::vector<Decision>& steering) {
    steering.assign(stage.holograms.size(), {});
}

template <typename Tuning>
OutputPolicy tuned(OutputPolicy (*make)(const Tuning&), const Tunings<Tuning>& tunings) {
    return [perfect = make(tunings.perfect), imperfect = make(tunings.imperfect)](const Stage& stage,
                                                                                  std::vector<Decision>& steering) {
        (stage.perception.isExact() ? perfect : imperfect)(stage, steering);
    };
}

/// Two networks, as each baseline has two tunings. Only the wary one knows of doubt and of walls.
OutputPolicy shippedPolicy() {
    return [plain = asOutputPolicy(readLearnedPolicy("shipped")),
            wary = asOutputPolicy(readLearnedPolicy("shipped-wary"))](const Stage& stage,
                                                                      std::vector<Decision>& steering) {
        (stage.perception.isExact() && stage.walls.empty() ? plain : wary)(stage, steering);
    };
}

const std::vector<std::pair<std::string, OutputPolicy (*)()>> builtInPolicies = {
    {"none", [] { return OutputPolicy(leaveAlone); }},
    {"rules", [] { return tuned(rulesPolicy, rulesTunings); }},
    {"force", [] { return tuned(forcePolicy, forceTunings); }},
    {"search", [] { return tuned(searchPolicy, searchTunings); }},
    {"greedy", [] { return tuned(greedyPolicy, greedyTunings); }},
    {"shipped", shippedPolicy},
};

}  // namespace

std::vector<std::string> policyNames() {
    std::vector<std::string> names;
    names.reserve(builtInPolicies.size());
    for (const auto& policy : builtInPolicies) names.push_back(policy.first);
    return names;
}

Setting policySetting(std::vector<std::string>* names) {
    return Setting("policy", names, "Policy",
                   "A built-in policy or a run's folder. Several, with commas between, play the same episodes.")
        .suggesting(policyNames());
}

OutputPolicy loadPolicy(const std::string& name) {
    for (const auto& [builtInName, create] : builtInPolicies) {
        if (name == builtInName) return create();
    }
    if (std::error_code ignored; !std::filesystem::exists(name, ignored)) {
        throw InputError(
            fmt::format("\"{}\" is not a policy: give {}, or a run's folder", name, fmt::join(policyNames(), ", ")));
    }
    return asOutputPolicy(readLearnedPolicy(name));
}

}  // namespace sightline
