#include "app/python/engine/bridge.h"
#include "core/base/error.h"
#include "learning/evaluation/evaluate.h"
#include "learning/plugins/box_observation.h"
#include "learning/plugins/own_policy.h"
#include "learning/plugins/solo_environments.h"

namespace sightline::python {
namespace {

/// The work runs without the GIL, so two of Python's threads could otherwise step one environment at once.
struct LockedEnvironments {
    LockedEnvironments(const SoloSettings& settings, int count)
        : all(settings, count), reward(settings.task.reward.kind) {}

    template <typename Work>
    void run(Work work) {
        const py::gil_scoped_release unlocked;
        const std::lock_guard lock(mutex);
        work();
    }

    SoloEnvironments all;
    RewardKind reward;
    std::mutex mutex;
};

std::unique_ptr<LockedEnvironments> makeEnvironments(int count, const py::dict& keywords) {
    SoloSettings settings;
    assign(settings.describe(), keywords);
    std::unique_ptr<LockedEnvironments> made;
    runInterruptibly([&](const Progress&) { made = std::make_unique<LockedEnvironments>(settings, count); });
    return made;
}

py::object resetEnvironments(LockedEnvironments& self, const py::object& seeds) {
    const Array given(seeds, "uint64", {self.all.count()}, "seeds");
    const Array observations("float32", {self.all.count(), self.all.observationWidth()});
    self.run([&] { self.all.reset(given.items<const std::uint64_t>(), observations.items<float>()); });
    return observations.object();
}

py::tuple stepEnvironments(LockedEnvironments& self, const py::object& actions) {
    const int count = self.all.count();
    const Array given(actions, "float32", {count, actionSize}, "actions");
    const Array observations("float32", {count, self.all.observationWidth()});
    const Array terms("float32", {count, rewardTermCount});
    const Array ended("bool", {count});
    self.run([&] {
        self.all.step(given.items<const float>(), observations.items<float>(), terms.items<float>(),
                      ended.items<std::uint8_t>());
    });
    return py::make_tuple(observations.object(), terms.object(), ended.object());
}

py::object drawEnvironment(LockedEnvironments& self, int index, int width) {
    cv::Mat3b picture;
    self.run([&] { picture = self.all.picture(index, std::clamp(width, 16, 4096)).clone(); });
    return arrayOf(picture.data, "uint8", {picture.rows, picture.cols, 3});
}

/// `function` is borrowed, and must outlive the policy.
RowPolicy rowPolicyOf(const py::handle& function) {
    return [function](const OnnxValue& observations) -> OnnxValue {
        const py::gil_scoped_acquire locked;
        const Array actions(
            function(arrayOf(observations.data(), "float32", {observations.rows(), observations.cols()})), "float32",
            {observations.rows(), actionSize}, "the policy's actions");
        return OnnxValue::Map(actions.items<float>().data(), observations.rows(), actionSize);
    };
}

/// `inputs` is 0 for the width that the environments have under the same perception.
py::object evaluatePolicies(const py::dict& named, int inputs, const py::dict& keywords) {
    EvaluateSettings settings;
    assign(settings.describe(), keywords);
    if (inputs == 0)
        inputs = settings.perception.kind == PerceptionKind::Perfect ? observationSize : waryObservationSize;
    std::vector<std::string> names;
    std::vector<OutputPolicy> policies;
    for (const auto& item : named) {
        names.push_back(item.first.cast<std::string>());
        policies.push_back(py::isinstance<py::str>(item.second)
                               ? loadPolicy(item.second.cast<std::string>())
                               : asOutputPolicy(rowPolicyOf(item.second), inputs, names.back()));
    }
    if (names.empty()) throw InputError("give at least one policy");
    Json report;
    runInterruptibly([&](const Progress& progress) {
        report = evaluationReport(names, settings, evaluate(policies, settings, progress));
    });
    return toPython(report);
}

}  // namespace

void bindOutputSecurity(py::module_& module) {
    py::class_<LockedEnvironments>(module, "Environments")
        .def(py::init(&makeEnvironments))
        .def("reset", resetEnvironments)
        .def("step", stepEnvironments)
        .def("picture", drawEnvironment)
        .def_property_readonly("observation_width",
                               [](const LockedEnvironments& self) { return self.all.observationWidth(); })
        .def_property_readonly("reward_terms",
                               [](const LockedEnvironments& self) { return toPython(rewardTermNames(self.reward)); });
    module.def("evaluate", evaluatePolicies);

    Json groups = Json::array();
    for (const InputGroup& group : inputGroups()) groups.push_back({group.name, group.first, group.count});
    module.attr("input_groups") = toPython(groups);
    module.attr("scenarios") = toPython(scenarioNames());
    module.attr("action_width") = actionSize;
    module.attr("observed_boxes") = observedBoxes;
    module.attr("box_observation_width") = boxObservationSize;
    module.attr("environment_settings") = describeSettings(SoloSettings().describe());
    module.attr("evaluate_settings") = describeSettings(EvaluateSettings().describe());
}

}  // namespace sightline::python
