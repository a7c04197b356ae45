#pragma once

#include <filesystem>
#include <functional>

#include "learning/plugins/onnx_graph.h"

namespace sightline {

/// Runs a feed-forward ONNX model on rows of inputs. Debian 12 has no ONNX runtime, and a policy needs few operations.
/// Only what leads to the output is run, so a value head or a log-probability beside it does no harm.
class OnnxNetwork {
public:
    /// The output is the one whose name starts with "action", or else the first.
    explicit OnnxNetwork(const std::filesystem::path& file);

    [[nodiscard]] int inputWidth() const { return inputWidth_; }
    [[nodiscard]] const std::string& description() const { return description_; }
    /// Any thread may call it.
    [[nodiscard]] OnnxValue run(const OnnxValue& rows) const;

    /// Null for an optional input that is left out.
    using Arguments = std::vector<const OnnxValue*>;
    using Operation = std::function<OnnxValue(const Arguments&, const OnnxNode&)>;

private:
    std::filesystem::path file_;
    int inputWidth_ = 0;
    std::string description_;
    std::vector<OnnxValue> constants_;
    struct Step {
        OnnxNode node;
        Operation operation;
        /// 0 is the input, then come the constants and the steps' results. −1 is none.
        std::vector<int> arguments;
    };
    std::vector<Step> steps_;
    int output_ = 0;
};

/// Null if it is not among those that are known. An operation throws std::invalid_argument if the sizes do not fit.
OnnxNetwork::Operation onnxOperation(const std::string& name);

}  // namespace sightline
