#pragma once

#include "core/arithmetic/mean_of_present.h"
#include "core/files/json_fwd.h"
#include "privacy/recording/dataset.h"

namespace sightline {

/// How far released poses are from the true ones, as means. Empty where the recording has nothing to measure.
struct DisturbanceCost {
    /// In metres.
    std::optional<double> headOffset;
    std::optional<double> handOffset;
    std::optional<double> headTurnDeg;
    std::optional<double> handTurnDeg;
    /// Pearson's, between true and released velocities from row to row, averaged over the hands and axes.
    std::optional<double> handVelocityCorrelation;
};

/// The trajectories match sample for sample.
DisturbanceCost measureCost(const Trajectory& truth, const Trajectory& released);

/// The mean over recordings.
class MeanCost {
public:
    void add(const DisturbanceCost& cost);
    [[nodiscard]] DisturbanceCost mean() const;

private:
    std::array<MeanOfPresent, 5> means_;
};

/// The mean over the recordings.
DisturbanceCost measureCost(const Dataset& truth, const Dataset& released);

/// With the keys of the `disturb` command.
Json toJson(const DisturbanceCost& cost);
DisturbanceCost costFromJson(const Json& json);

}  // namespace sightline
