#include <onnx/onnx_pb.h>

#include <cstring>
#include <functional>
#include <optional>

#include "core/process/module.h"
#include "learning/plugins/onnx_graph.h"

namespace sightline {
namespace {

using FileBeside = std::function<const std::string&(const std::string& name)>;

template <typename Number>
std::vector<float> numbersIn(std::string_view bytes) {
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    if (!numbers.empty()) std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(Number));
    return {numbers.begin(), numbers.end()};
}

/// PyTorch keeps the weights in a file beside the model.
std::string_view bytesOf(const onnx::TensorProto& tensor, const FileBeside& fileBeside) {
    if (tensor.data_location() != onnx::TensorProto::EXTERNAL) return tensor.raw_data();
    std::map<std::string, std::string> place;
    for (const auto& entry : tensor.external_data()) place[entry.key()] = entry.value();
    const std::string_view bytes = fileBeside(place["location"]);
    const std::size_t offset = std::strtoull(place["offset"].c_str(), nullptr, 10);
    return bytes.substr(std::min(offset, bytes.size()),
                        place.contains("length") ? std::strtoull(place["length"].c_str(), nullptr, 10) : SIZE_MAX);
}

std::optional<OnnxValue> valueOf(const onnx::TensorProto& tensor, const FileBeside& fileBeside) {
    const std::string_view bytes = bytesOf(tensor, fileBeside);
    std::vector<float> numbers;
    if (tensor.data_type() == onnx::TensorProto::FLOAT) numbers = numbersIn<float>(bytes);
    if (tensor.data_type() == onnx::TensorProto::DOUBLE) numbers = numbersIn<double>(bytes);
    if (tensor.data_type() == onnx::TensorProto::INT64) numbers = numbersIn<std::int64_t>(bytes);
    numbers.insert(numbers.end(), tensor.float_data().begin(), tensor.float_data().end());
    numbers.insert(numbers.end(), tensor.double_data().begin(), tensor.double_data().end());
    numbers.insert(numbers.end(), tensor.int64_data().begin(), tensor.int64_data().end());
    const std::int64_t columns = tensor.dims_size() > 0 ? tensor.dims(tensor.dims_size() - 1) : 1;
    const std::int64_t rows = tensor.dims_size() == 2 ? tensor.dims(0) : 1;
    const std::int64_t count = std::ssize(numbers);
    if (tensor.dims_size() > 2 || columns <= 0 || count == 0 || count % columns != 0 || count / columns != rows)
        return std::nullopt;
    return OnnxValue::Map(numbers.data(), rows, columns);
}

}  // namespace

/// Returns false if the bytes are no ONNX model.
SIGHTLINE_MODULE_EXPORT bool sightlineReadOnnx(const std::string& bytes, const FileBeside& fileBeside,
                                               OnnxGraph& graph) {
    onnx::ModelProto model;
    if (!model.ParseFromString(bytes) || model.graph().output_size() == 0) return false;
    graph.description = model.doc_string() + model.graph().doc_string();
    const auto keep = [&](const std::string& name, const onnx::TensorProto& tensor) {
        if (std::optional<OnnxValue> value = valueOf(tensor, fileBeside)) graph.constants[name] = std::move(*value);
    };
    for (const onnx::TensorProto& tensor : model.graph().initializer()) keep(tensor.name(), tensor);
    for (const onnx::ValueInfoProto& input : model.graph().input()) {
        if (graph.constants.contains(input.name())) continue;
        const auto& sizes = input.type().tensor_type().shape().dim();
        if (graph.inputs.empty() && !sizes.empty()) graph.inputWidth = static_cast<int>(sizes.rbegin()->dim_value());
        graph.inputs.push_back(input.name());
    }
    for (const onnx::ValueInfoProto& output : model.graph().output()) graph.outputs.push_back(output.name());
    for (const onnx::NodeProto& source : model.graph().node()) {
        if (source.output_size() == 0) continue;
        OnnxNode node{source.op_type(), {source.input().begin(), source.input().end()}, source.output(0), {}};
        for (const onnx::AttributeProto& attribute : source.attribute()) {
            if (attribute.has_f()) node.attributes[attribute.name()] = attribute.f();
            if (attribute.has_i()) node.attributes[attribute.name()] = static_cast<float>(attribute.i());
            if (attribute.has_s()) node.attributes[attribute.name() + "=" + attribute.s()] = 1;
            if (attribute.has_t() && node.operation == "Constant") keep(node.output, attribute.t());
        }
        if (!graph.constants.contains(node.output)) graph.nodes.push_back(std::move(node));
    }
    return true;
}

}  // namespace sightline
