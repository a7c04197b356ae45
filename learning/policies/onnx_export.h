#pragma once

#include "learning/policies/learned_policy.h"

namespace sightline {

/// The actor as an ONNX model (opset 13) from "observation" [holograms, inputs] to "action" [holograms, outputs].
/// A recurrent one also takes "memory" and gives "next_memory".
std::string toOnnx(const LearnedPolicy& policy);

}  // namespace sightline
