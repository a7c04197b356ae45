#include "learning/policies/learned_policy.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/files/json.h"
#include "learning/policies/observation.h"

namespace sightline {
namespace {

constexpr const char* policyFormat = "sightline-policy";
/// It also stands for the meaning of the inputs and outputs. Version 2 may have the wary inputs, and 3 memory.
constexpr int policyVersion = 3;

/// So that earlier releases open whatever they can play.
int oldestVersionFor(const NetworkShape& shape) {
    if (shape.memory > 0) return 3;
    return shape.inputs() == observationSize ? 1 : 2;
}

std::filesystem::path policyFileOf(const std::filesystem::path& source) {
    if (source == "shipped" || source == "shipped-wary") return ":/policies/" + source.string() + ".json";
    if (!std::filesystem::is_directory(source)) return source;
    if (!std::filesystem::exists(source / policyFileName)) {
        throw InputError(source, fmt::format("this folder is not a run: it has no {}", policyFileName));
    }
    return source / policyFileName;
}

}  // namespace

bool mayOverflow(const LearnedPolicy& policy) {
    constexpr double largestInput = 100;
    constexpr double largestUnit = 1e30;
    const auto overflows = [&](const std::vector<Layer>& layers) {
        Eigen::VectorXd bounds = Eigen::VectorXd::Constant(layers.front().inputs, largestInput);
        for (const Layer& layer : layers) {
            const auto weights = Eigen::MatrixXf::Map(&policy.parameters[layer.weights], layer.outputs, layer.inputs);
            const auto biases = Eigen::VectorXf::Map(&policy.parameters[layer.biases], layer.outputs);
            bounds = (weights.cwiseAbs().cast<double>() * bounds + biases.cwiseAbs().cast<double>()).eval();
            if (!(bounds.array() < largestUnit).all()) return true;
        }
        return false;
    };
    // Memory stays between -1 and 1, so it is bounded like an input.
    const GruLayers gru = gruOf(policy.shape);
    return overflows(layersOf(policy.shape)) || overflows({gru.fromInputs}) || overflows({gru.fromMemory});
}

OutputPolicy asOutputPolicy(LearnedPolicy policy) {
    return [policy = std::move(policy)](const Stage& stage, std::vector<Decision>& steering) {
        thread_local std::vector<float> observations;
        thread_local std::vector<float> actions;
        observations.resize(stage.holograms.size() * policy.shape.inputs());
        observe(stage, policy.views, observations);
        // A hologram that is new to the stage remembers nothing.
        const std::size_t units = policy.shape.memory;
        std::vector<float> memory(stage.holograms.size() * units);
        for (std::size_t index = 0; index < stage.holograms.size(); ++index) {
            const std::vector<float>& held = stage.holograms[index].memory;
            if (held.size() == units) std::ranges::copy(held, memory.data() + index * units);
        }
        runNetwork(policy.shape, policy.parameters, observations, actions, memory);
        toSteering(actions, steering);
        for (std::size_t index = 0; index < steering.size(); ++index)
            steering[index].memory.assign(memory.data() + index * units, memory.data() + (index + 1) * units);
    };
}

LearnedPolicy readLearnedPolicy(const std::filesystem::path& source) {
    const JsonNode root = JsonNode::read(policyFileOf(source), 64 * megabyte);
    root.requireFormat(policyFormat, policyVersion);
    LearnedPolicy policy;
    policy.command = root["command"].text();
    const std::string views = root["views"].text();
    if (views != "multi" && views != "single") root["views"].fail("expected \"multi\" or \"single\"");
    policy.views = views == "multi" ? Views::All : Views::HomeOnly;

    for (const JsonNode& width : root["widths"].items(16))
        policy.shape.widths.push_back(static_cast<int>(width.integer(1, 4096)));
    if (policy.shape.widths.size() < 2 ||
        (policy.shape.inputs() != observationSize && policy.shape.inputs() != waryObservationSize) ||
        policy.shape.outputs() != actionSize) {
        root["widths"].fail(fmt::format("a policy has {} or {} inputs and {} outputs", observationSize,
                                        waryObservationSize, actionSize));
    }
    if (root.has("memory")) policy.shape.memory = static_cast<int>(root["memory"].integer(0, 4096));
    const std::size_t count = policy.shape.parameterCount();
    for (const JsonNode& value : root["parameters"].items(count)) {
        policy.parameters.push_back(static_cast<float>(value.number(-3.5e38, 3.5e38)));
    }
    if (policy.parameters.size() != count) root["parameters"].fail(fmt::format("these widths need {} numbers", count));
    if (mayOverflow(policy)) root["parameters"].fail("they are so large that the network can overflow to NaN");
    return policy;
}

void writeLearnedPolicy(const std::filesystem::path& file, const LearnedPolicy& policy) {
    Json json = versionedJson(policyFormat, oldestVersionFor(policy.shape));
    json["command"] = policy.command;
    json["views"] = policy.views == Views::All ? "multi" : "single";
    json["widths"] = policy.shape.widths;
    if (policy.shape.memory > 0) json["memory"] = policy.shape.memory;
    // JSON numbers are doubles, which would print twice the digits that a float needs to read back exactly.
    std::string text = toText(json);
    text.pop_back();
    writeFileAtomically(file, fmt::format("{},\"parameters\":[{}]}}\n", text, fmt::join(policy.parameters, ",")));
}

}  // namespace sightline
