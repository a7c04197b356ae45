#include "learning/policies/output_policy.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/process/own_methods.h"
#include "learning/plugins/own_policy.h"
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
    for (const OwnMethod& method : ownMethods()) {
        if (method.kind == OwnMethod::Kind::Policy) names.push_back(method.name);
    }
    return names;
}

Setting policySetting(std::vector<std::string>* names) {
    return Setting(
               "policy", names, "Policy",
               "A policy's name, a run's folder or an ONNX file. Several, with commas between, play the same episodes.")
        .suggesting(policyNames());
}

OutputPolicy loadPolicy(const std::string& name) {
    for (const auto& [builtInName, create] : builtInPolicies) {
        if (name == builtInName) return create();
    }
    const std::optional<OwnMethod> own = findOwnMethod(name);
    const std::filesystem::path source = own && own->kind == OwnMethod::Kind::Policy ? own->source : name;
    if (lowerExtension(source) == ".onnx") return loadOnnxPolicy(source);
    if (std::error_code ignored; !exists(source, ignored)) {
        throw InputError(fmt::format("\"{}\" is not a policy: give {}, a run's folder or an ONNX file", name,
                                     fmt::join(policyNames(), ", ")));
    }
    return asOutputPolicy(readLearnedPolicy(source));
}

}  // namespace sightline
