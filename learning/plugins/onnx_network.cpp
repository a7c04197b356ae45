#include "learning/plugins/onnx_network.h"

#include <fmt/format.h>

#include <QString>
#include <set>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/process/module.h"

namespace sightline {
namespace {

constexpr std::size_t mostOnnxBytes = 256 * megabyte;

OnnxGraph readOnnxGraph(const std::filesystem::path& file) {
    using FileBeside = std::function<const std::string&(const std::string&)>;
    std::map<std::string, std::string> companions;
    const FileBeside beside = [&](const std::string& name) -> const std::string& {
        if (!companions.contains(name))
            companions[name] = readFile(file.parent_path() / std::filesystem::path(name).filename(), mostOnnxBytes);
        return companions[name];
    };
    OnnxGraph graph;
    const auto read = moduleFunction<bool(const std::string&, const FileBeside&, OnnxGraph&)>("sightline_onnx_reader",
                                                                                              "sightlineReadOnnx");
    if (!read(readFile(file, mostOnnxBytes), beside, graph)) throw InputError(file, "is not an ONNX model");
    if (graph.inputs.size() != 1)
        throw InputError(file,
                         fmt::format("has {} inputs, and a policy has one: the observations", graph.inputs.size()));
    return graph;
}

/// These only restate that there is a row for each hologram, so what works out their shapes need not run.
bool onlyReshapes(const OnnxNode& node) {
    static const std::set<std::string> names = {"Identity", "Flatten",   "Reshape", "Expand",
                                                "Squeeze",  "Unsqueeze", "Dropout", "CastLike"};
    const auto castTo = node.attributes.find("to");
    constexpr std::array<float, 2> realTypes = {1, 11};
    return names.contains(node.operation) || (node.operation == "Cast" && castTo != node.attributes.end() &&
                                              std::ranges::count(realTypes, castTo->second) > 0);
}

/// The nodes that `output` depends on, in their order.
std::vector<OnnxNode> nodesLeadingTo(const std::string& output, std::vector<OnnxNode> nodes) {
    std::set<std::string> needed{output};
    std::vector<OnnxNode> leading;
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        if (!needed.contains(node->output)) continue;
        if (onlyReshapes(*node)) *node = {"Identity", {node->inputs.empty() ? "" : node->inputs[0]}, node->output, {}};
        needed.insert(node->inputs.begin(), node->inputs.end());
        leading.push_back(std::move(*node));
    }
    std::ranges::reverse(leading);
    return leading;
}

}  // namespace

OnnxNetwork::OnnxNetwork(const std::filesystem::path& file) : file_(file) {
    OnnxGraph graph = readOnnxGraph(file);
    inputWidth_ = graph.inputWidth;
    description_ = graph.description;
    const auto action = std::ranges::find_if(graph.outputs, [](const std::string& name) {
        return QString::fromStdString(name).startsWith("action", Qt::CaseInsensitive);
    });
    const std::string output = action == graph.outputs.end() ? graph.outputs.front() : *action;
    std::map<std::string, int> places{{"", -1}, {graph.inputs.front(), 0}};
    for (auto& [name, value] : graph.constants) {
        constants_.push_back(std::move(value));
        places[name] = static_cast<int>(constants_.size());
    }
    const auto slotOf = [&](const std::string& name) {
        if (!places.contains(name))
            throw InputError(file, fmt::format("\"{:.60}\" is not a row or a matrix of numbers", name));
        return places[name];
    };
    for (OnnxNode& node : nodesLeadingTo(output, std::move(graph.nodes))) {
        Step step{node, onnxOperation(node.operation), {}};
        if (node.operation.starts_with("Random"))
            throw InputError(file, "its actions are random. Export it with deterministic=True");
        if (!step.operation)
            throw InputError(file,
                             fmt::format("it uses the operation {:.40}, which Sightline does not run", node.operation));
        std::ranges::transform(node.inputs, std::back_inserter(step.arguments), slotOf);
        steps_.push_back(std::move(step));
        places[node.output] = static_cast<int>(constants_.size() + steps_.size());
    }
    output_ = slotOf(output);
    if (output_ <= std::ssize(constants_)) throw InputError(file, "its output is not computed from its input");
}

OnnxValue OnnxNetwork::run(const OnnxValue& rows) const {
    std::vector<const OnnxValue*> values{&rows};
    for (const OnnxValue& constant : constants_) values.push_back(&constant);
    std::vector<OnnxValue> results;
    results.reserve(steps_.size());
    Arguments arguments;
    for (const Step& step : steps_) {
        arguments.clear();
        for (const int slot : step.arguments) arguments.push_back(slot < 0 ? nullptr : values[slot]);
        try {
            values.push_back(&results.emplace_back(step.operation(arguments, step.node)));
        } catch (const std::invalid_argument& error) {
            throw InputError(file_, fmt::format("{} \"{:.60}\"", step.node.operation, step.node.output), error.what());
        }
    }
    return *values[output_];
}

}  // namespace sightline
