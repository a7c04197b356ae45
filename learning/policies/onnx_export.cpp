#include "learning/policies/onnx_export.h"

#include "core/process/module.h"

namespace sightline {

std::string toOnnx(const LearnedPolicy& policy) {
    using Writer = void(const GruLayers&, const std::vector<Layer>&, const float* parameters,
                        const std::string& description, std::string& bytes);
    std::string bytes;
    moduleFunction<Writer>("sightline_learning_onnx", "sightlineWriteOnnx")(
        gruOf(policy.shape), layersOf(policy.shape), policy.parameters.data(),
        "An AR output policy, trained by: " + policy.command, bytes);
    return bytes;
}

}  // namespace sightline
