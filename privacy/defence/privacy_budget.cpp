#include "privacy/defence/privacy_budget.h"

#include "privacy/disturb/autoregressive.h"
#include "privacy/disturb/mechanism.h"

namespace sightline {
namespace {

/// How many times the per-sample epsilon is spent.
double releasedNumbers(const DisturbSettings& settings, const Trajectory& trajectory) {
    const int axes =
        (trajectory.parts.positions ? 3 : 0) + (settings.orientations && trajectory.parts.orientations ? 3 : 0);
    double poses = 0;
    for (const Device device : allDevices) {
        poses += static_cast<double>(std::ranges::count_if(
            trajectory.samples, [device](const Sample& each) { return each.poses[device].has_value(); }));
    }
    return axes * poses;
}

}  // namespace

std::optional<PrivacyBudget> privacyBudget(const DisturbSettings& settings, const Trajectory& trajectory) {
    if (mechanismNamed(settings.mechanism).create != createAutoregressive) return std::nullopt;
    return PrivacyBudget{perSampleEpsilon(settings),
                         perSampleEpsilon(settings) * releasedNumbers(settings, trajectory)};
}

std::optional<PrivacyBudget> largestPrivacyBudget(const DisturbSettings& settings, const Dataset& dataset) {
    const auto spent = [&](const Recording& recording) { return releasedNumbers(settings, recording.trajectory); };
    if (dataset.recordings.empty()) return std::nullopt;
    return privacyBudget(settings, std::ranges::max_element(dataset.recordings, {}, spent)->trajectory);
}

}  // namespace sightline
