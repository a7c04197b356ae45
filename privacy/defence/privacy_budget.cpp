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
        const auto count = static_cast<double>(std::ranges::count_if(
            trajectory.samples, [device](const Sample& each) { return each.poses[device].has_value(); }));
        // An opening pose holds the whole truth under noise that was scaled for the share w of it.
        poses += count + std::min<double>(count, openingPoses) * (1 / settings.weight - 1);
    }
    return axes * poses;
}

}  // namespace

std::optional<PrivacyBudget> largestPrivacyBudget(const DisturbSettings& settings, const Dataset& dataset) {
    if (mechanismNamed(settings.mechanism).create != createAutoregressive) return std::nullopt;
    double most = 0;
    for (const Recording& recording : dataset.recordings)
        most = std::max(most, releasedNumbers(settings, recording.trajectory));
    return PrivacyBudget{perSampleEpsilon(settings), perSampleEpsilon(settings) * most};
}

}  // namespace sightline
