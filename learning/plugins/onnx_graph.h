#pragma once

#include <Eigen/Core>
#include <map>
#include <string>
#include <vector>

namespace sightline {

/// A row for each hologram, or one row or number that stands for all.
using OnnxValue = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

struct OnnxNode {
    std::string operation;
    std::vector<std::string> inputs;
    std::string output;
    /// Those that are one number.
    std::map<std::string, float> attributes;
};

/// An ONNX model as plain data, without protobuf.
struct OnnxGraph {
    std::vector<std::string> inputs;
    /// The last size of the first input, or 0.
    int inputWidth = 0;
    std::vector<std::string> outputs;
    /// In an order in which they can run.
    std::vector<OnnxNode> nodes;
    /// Those of up to two dimensions.
    std::map<std::string, OnnxValue> constants;
    std::string description;
};

}  // namespace sightline
