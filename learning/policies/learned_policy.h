#pragma once

#include "learning/network/network.h"
#include "learning/policies/output_policy.h"
#include "learning/stage/conflicts.h"

namespace sightline {

/// A trained actor. It acts on its mean, without the noise that it explored with.
struct LearnedPolicy {
    NetworkShape shape;
    std::vector<float> parameters;
    Views views = Views::All;
    /// The command that trained it.
    std::string command;
};

/// The policy's name inside a run's folder.
inline constexpr const char* policyFileName = "policy.json";

/// Whether some input could carry a unit past what a float holds, and so give NaN.
bool mayOverflow(const LearnedPolicy& policy);

OutputPolicy asOutputPolicy(LearnedPolicy policy);

/// `source` is "shipped", a run's folder or a policy file.
LearnedPolicy readLearnedPolicy(const std::filesystem::path& source);
void writeLearnedPolicy(const std::filesystem::path& file, const LearnedPolicy& policy);

}  // namespace sightline
