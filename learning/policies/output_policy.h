#pragma once

#include <functional>

#include "learning/stage/stage.h"

namespace sightline {

/// Sets `steering` to one decision for each hologram. All its memory is in the stage, so threads can share a policy.
using OutputPolicy = std::function<void(const Stage& stage, std::vector<Decision>& steering)>;

/// The built-in policies: none, rules, force, search, greedy and shipped.
std::vector<std::string> policyNames();

Setting policySetting(std::vector<std::string>* names);

/// A built-in policy, or the one in a run's folder or a policy file.
OutputPolicy loadPolicy(const std::string& name);

}  // namespace sightline
