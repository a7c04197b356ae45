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

}  // namespace

SIGHTLINE_MODULE_EXPORT void sightlineWriteOnnx(const std::vector<Layer>& layers, const float* parameters,
                                                const std::string& description, std::string& bytes) {
    onnx::ModelProto model;
    model.set_ir_version(7);
    model.add_opset_import()->set_version(13);
    model.set_producer_name("Sightline");
    model.set_model_version(1);
    model.set_doc_string(description);
    onnx::GraphProto& graph = *model.mutable_graph();
    graph.set_name("policy");
    describeRows(*graph.add_input(), "observation", layers.front().inputs);
    describeRows(*graph.add_output(), "action", layers.back().outputs);

    std::string value = "observation";
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = layers[index];
        const std::string name = "layer" + std::to_string(index + 1);
        const std::string weights =
            addConstant(graph, name + ".weights", parameters + layer.weights, layer.inputs, layer.outputs);
        const std::string biases = addConstant(graph, name + ".biases", parameters + layer.biases, 1, layer.outputs);
        const bool last = index + 1 == layers.size();
        const std::string sum = addNode(graph, "Gemm", {value, weights, biases}, last ? "action" : name + ".sum");
        if (!last) value = addNode(graph, "Relu", {sum}, name);
    }
    onnx::checker::check_model(model);
    bytes = model.SerializeAsString();
}

}  // namespace sightline
