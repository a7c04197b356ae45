#include <onnx/checker.h>
#include <onnx/onnx_pb.h>

#include "core/process/module.h"
#include "learning/network/network.h"

namespace sightline {
namespace {

void describeRows(onnx::ValueInfoProto& value, const std::string& name, int columns) {
    value.set_name(name);
    onnx::TypeProto::Tensor& tensor = *value.mutable_type()->mutable_tensor_type();
    tensor.set_elem_type(onnx::TensorProto::FLOAT);
    tensor.mutable_shape()->add_dim()->set_dim_param("holograms");
    tensor.mutable_shape()->add_dim()->set_dim_value(columns);
}

std::string addConstant(onnx::GraphProto& graph, const std::string& name, const float* values, int rows, int columns) {
    onnx::TensorProto& tensor = *graph.add_initializer();
    tensor.set_name(name);
    tensor.set_data_type(onnx::TensorProto::FLOAT);
    tensor.add_dims(rows);
    tensor.add_dims(columns);
    tensor.mutable_float_data()->Add(values, values + rows * columns);
    return name;
}

std::string addNode(onnx::GraphProto& graph, const char* operation, const std::vector<std::string>& inputs,
                    const std::string& output) {
    onnx::NodeProto& node = *graph.add_node();
    node.set_op_type(operation);
    for (const std::string& input : inputs) node.add_input(input);
    node.add_output(output);
    return output;
}

std::string addLayer(onnx::GraphProto& graph, const Layer& layer, const float* parameters, const std::string& name,
                     const std::string& input, const std::string& output) {
    const std::string weights =
        addConstant(graph, name + ".weights", parameters + layer.weights, layer.inputs, layer.outputs);
    const std::string biases = addConstant(graph, name + ".biases", parameters + layer.biases, 1, layer.outputs);
    return addNode(graph, "Gemm", {input, weights, biases}, output);
}

void workAlongColumns(onnx::NodeProto& node) {
    onnx::AttributeProto& axis = *node.add_attribute();
    axis.set_name("axis");
    axis.set_type(onnx::AttributeProto::INT);
    axis.set_i(1);
}

struct GateNames {
    std::string reset, kept, candidate;
};

GateNames addGates(onnx::GraphProto& graph, const Layer& layer, const float* parameters, const std::string& input) {
    const std::string name = "gru." + input;
    GateNames gates = {name + ".reset", name + ".kept", name + ".candidate"};
    addNode(graph, "Split", {addLayer(graph, layer, parameters, name, input, name)}, gates.reset);
    onnx::NodeProto& split = *graph.mutable_node()->rbegin();
    split.add_output(gates.kept);
    split.add_output(gates.candidate);
    workAlongColumns(split);
    return gates;
}

/// Written out, since more runtimes have arithmetic than have ONNX's GRU. Returns what the first layer reads.
std::string addGru(onnx::GraphProto& graph, const GruLayers& gru, const float* parameters) {
    describeRows(*graph.add_input(), "memory", gru.fromMemory.inputs);
    describeRows(*graph.add_output(), "next_memory", gru.fromMemory.inputs);
    const auto apply = [&](const char* operation, const std::vector<std::string>& inputs) {
        return addNode(graph, operation, inputs, "gru." + std::to_string(graph.node_size()));
    };
    const GateNames seen = addGates(graph, gru.fromInputs, parameters, "observation");
    const GateNames held = addGates(graph, gru.fromMemory, parameters, "memory");
    const std::string reset = apply("Sigmoid", {apply("Add", {seen.reset, held.reset})});
    const std::string kept = apply("Sigmoid", {apply("Add", {seen.kept, held.kept})});
    const std::string candidate =
        apply("Tanh", {apply("Add", {seen.candidate, apply("Mul", {reset, held.candidate})})});
    addNode(graph, "Add", {candidate, apply("Mul", {kept, apply("Sub", {"memory", candidate})})}, "next_memory");
    std::string joined = apply("Concat", {"observation", "next_memory"});
    workAlongColumns(*graph.mutable_node()->rbegin());
    return joined;
}

}  // namespace

SIGHTLINE_MODULE_EXPORT void sightlineWriteOnnx(const GruLayers& gru, const std::vector<Layer>& layers,
                                                const float* parameters, const std::string& description,
                                                std::string& bytes) {
    onnx::ModelProto model;
    model.set_ir_version(7);
    model.add_opset_import()->set_version(13);
    model.set_producer_name("Sightline");
    model.set_model_version(1);
    model.set_doc_string(description);
    onnx::GraphProto& graph = *model.mutable_graph();
    graph.set_name("policy");
    describeRows(*graph.add_input(), "observation", gru.fromInputs.inputs);
    describeRows(*graph.add_output(), "action", layers.back().outputs);

    std::string value = gru.fromMemory.inputs > 0 ? addGru(graph, gru, parameters) : "observation";
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const std::string name = "layer" + std::to_string(index + 1);
        const bool last = index + 1 == layers.size();
        const std::string sum =
            addLayer(graph, layers[index], parameters, name, value, last ? "action" : name + ".sum");
        if (!last) value = addNode(graph, "Relu", {sum}, name);
    }
    onnx::checker::check_model(model);
    bytes = model.SerializeAsString();
}

}  // namespace sightline
