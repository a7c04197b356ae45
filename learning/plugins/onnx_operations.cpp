// As onnx.ai/onnx/operators defines them, for values of up to two dimensions.
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "learning/plugins/onnx_network.h"

namespace sightline {
namespace {

using Arguments = OnnxNetwork::Arguments;
using Operation = OnnxNetwork::Operation;

const OnnxValue* optionalArgument(const Arguments& arguments, std::size_t index) {
    return index < arguments.size() ? arguments[index] : nullptr;
}

const OnnxValue& argument(const Arguments& arguments, std::size_t index) {
    const OnnxValue* value = optionalArgument(arguments, index);
    if (value == nullptr) throw std::invalid_argument("an input is missing");
    return *value;
}

float attributeOr(const OnnxNode& node, const char* name, float usual) {
    const auto found = node.attributes.find(name);
    return found == node.attributes.end() ? usual : found->second;
}

void requireFit(bool fits, Eigen::Index rows, Eigen::Index columns) {
    constexpr Eigen::Index mostNumbers = 1 << 26;
    if (!fits || rows * columns > mostNumbers) throw std::invalid_argument("the sizes of its inputs do not fit");
}

template <typename Function>
OnnxValue broadcast(const OnnxValue& a, const OnnxValue& b, Function function) {
    const Eigen::Index rows = std::max(a.rows(), b.rows());
    const Eigen::Index columns = std::max(a.cols(), b.cols());
    const auto spreads = [&](const OnnxValue& value) {
        return (value.rows() == 1 || value.rows() == rows) && (value.cols() == 1 || value.cols() == columns);
    };
    requireFit(spreads(a) && spreads(b), rows, columns);
    return a.replicate(rows / a.rows(), columns / a.cols())
        .binaryExpr(b.replicate(rows / b.rows(), columns / b.cols()), function);
}

template <typename Function>
Operation binary(Function function) {
    return [function](const Arguments& arguments, const OnnxNode&) {
        OnnxValue result = argument(arguments, 0);
        for (std::size_t next = 1; next < arguments.size(); ++next)
            result = broadcast(result, argument(arguments, next), function);
        return result;
    };
}

Operation unary(OnnxValue (*function)(const OnnxValue& x, const OnnxNode& node)) {
    return
        [function](const Arguments& arguments, const OnnxNode& node) { return function(argument(arguments, 0), node); };
}

OnnxValue gemm(const Arguments& arguments, const OnnxNode& node) {
    const OnnxValue& a = argument(arguments, 0);
    const OnnxValue& b = argument(arguments, 1);
    const bool transposed = attributeOr(node, "transB", 0) != 0;
    requireFit(attributeOr(node, "transA", 0) == 0 && a.cols() == (transposed ? b.cols() : b.rows()), a.rows(),
               transposed ? b.rows() : b.cols());
    OnnxValue product =
        transposed ? OnnxValue(a.matrix() * b.matrix().transpose()) : OnnxValue(a.matrix() * b.matrix());
    product *= attributeOr(node, "alpha", 1);
    const OnnxValue* bias = optionalArgument(arguments, 2);
    if (bias == nullptr) return product;
    return broadcast(product, *bias, [beta = attributeOr(node, "beta", 1)](float x, float c) { return x + beta * c; });
}

/// NaN passes through these, so that it is found at the end.
float larger(float a, float b) {
    return a < b || std::isnan(b) ? b : a;
}
float smaller(float a, float b) {
    return -larger(-a, -b);
}

OnnxValue clip(const Arguments& arguments, const OnnxNode& node) {
    const auto bound = [&](std::size_t index, const char* name, float usual) {
        const OnnxValue* given = optionalArgument(arguments, index);
        return given != nullptr ? *given : OnnxValue::Constant(1, 1, attributeOr(node, name, usual));
    };
    return broadcast(broadcast(argument(arguments, 0), bound(1, "min", -INFINITY), &larger), bound(2, "max", INFINITY),
                     &smaller);
}

OnnxValue layerNormalization(const Arguments& arguments, const OnnxNode& node) {
    const OnnxValue centred = argument(arguments, 0).colwise() - argument(arguments, 0).rowwise().mean();
    const OnnxValue normal =
        centred.colwise() * (centred.square().rowwise().mean() + attributeOr(node, "epsilon", 1e-5F)).rsqrt();
    const OnnxValue scaled = broadcast(normal, argument(arguments, 1), std::multiplies<float>());
    return optionalArgument(arguments, 2) != nullptr ? broadcast(scaled, *arguments[2], std::plus<float>()) : scaled;
}

OnnxValue concatenate(const Arguments& arguments, const OnnxNode& node) {
    OnnxValue joined = argument(arguments, 0);
    for (std::size_t next = 1; next < arguments.size(); ++next) {
        const OnnxValue& more = argument(arguments, next);
        requireFit(attributeOr(node, "axis", 0) != 0 && more.rows() == joined.rows(), joined.rows(),
                   joined.cols() + more.cols());
        joined.conservativeResize(Eigen::NoChange, joined.cols() + more.cols());
        joined.rightCols(more.cols()) = more;
    }
    return joined;
}

OnnxValue errorFunction(const OnnxValue& x) {
    return x.unaryExpr([](float value) { return std::erf(value); });
}

OnnxValue gelu(const OnnxValue& x, const OnnxNode& node) {
    if (!node.attributes.contains("approximate=tanh"))
        return x / 2 * (1 + errorFunction(x / std::numbers::sqrt2_v<float>));
    return x / 2 * (1 + (std::sqrt(2 / std::numbers::pi_v<float>) * (x + 0.044715F * x.cube())).tanh());
}

}  // namespace

Operation onnxOperation(const std::string& name) {
    using Value = OnnxValue;
    using Node = OnnxNode;
    static const std::map<std::string, Operation> operations = {
        {"Gemm", gemm},
        {"MatMul", gemm},
        {"Clip", clip},
        {"Concat", concatenate},
        {"LayerNormalization", layerNormalization},
        {"Add", binary(std::plus<float>())},
        {"Sub", binary(std::minus<float>())},
        {"Mul", binary(std::multiplies<float>())},
        {"Div", binary(std::divides<float>())},
        {"Max", binary(&larger)},
        {"Min", binary(&smaller)},
        {"Pow", binary([](float base, float exponent) { return std::pow(base, exponent); })},
        {"Gelu", unary(gelu)},
        {"Identity", unary([](const Value& x, const Node&) { return x; })},
        {"Transpose", unary([](const Value& x, const Node&) -> Value { return x.transpose(); })},
        {"Neg", unary([](const Value& x, const Node&) -> Value { return -x; })},
        {"Abs", unary([](const Value& x, const Node&) -> Value { return x.abs(); })},
        {"Sqrt", unary([](const Value& x, const Node&) -> Value { return x.sqrt(); })},
        {"Exp", unary([](const Value& x, const Node&) -> Value { return x.exp(); })},
        {"Erf", unary([](const Value& x, const Node&) { return errorFunction(x); })},
        {"Tanh", unary([](const Value& x, const Node&) -> Value { return x.tanh(); })},
        {"Sigmoid", unary([](const Value& x, const Node&) -> Value { return 1 / (1 + (-x).exp()); })},
        {"Softplus", unary([](const Value& x, const Node&) -> Value { return x.max(0) + (-x.abs()).exp().log1p(); })},
        {"Relu", unary([](const Value& x, const Node&) -> Value { return (x < 0).select(0, x); })},
        {"LeakyRelu", unary([](const Value& x, const Node& node) -> Value {
             return (x < 0).select(attributeOr(node, "alpha", 0.01F) * x, x);
         })},
        {"Elu", unary([](const Value& x, const Node& node) -> Value {
             return (x < 0).select(attributeOr(node, "alpha", 1) * x.expm1(), x);
         })}};
    const auto found = operations.find(name);
    return found == operations.end() ? nullptr : found->second;
}

}  // namespace sightline
