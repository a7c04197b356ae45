#pragma once

#include <filesystem>

#include "learning/plugins/onnx_graph.h"
#include "learning/policies/output_policy.h"
#include "learning/stage/conflicts.h"

namespace sightline {

/// From a row of observations for each hologram to a row of actions for each. Several threads call it at once.
using RowPolicy = std::function<OnnxValue(OnnxValue observations)>;

/// `inputs` is the width of an observation. It throws an InputError that names `source` if the actions are not finite,
/// or not of the right shape.
OutputPolicy asOutputPolicy(RowPolicy policy, int inputs, const std::string& source, Views views = Views::All);

OutputPolicy loadOnnxPolicy(const std::filesystem::path& file);

}  // namespace sightline
