#pragma once

#include <optional>
#include <span>
#include <vector>

namespace sightline {

enum class Aggregator { Mean, Median, TrimmedMean };

/// A change to every parameter of the model, and how many devices' reports went into it.
struct ModelUpdate {
    std::vector<float> change;
    int reports = 1;
};

bool allFinite(std::span<const float> values);

/// Adds the aggregate of `updates` to `model`, and returns how many reports it rests on. Updates without reports or
/// with a value that is not finite are left out. If none remains, or the result would not be finite, the model stays as
/// it is. The mean is weighted by reports. The trimmed mean drops the share `trim` (rounded up) at each end of each
/// parameter.
int applyUpdates(std::span<const ModelUpdate> updates, Aggregator aggregator, double trim, std::vector<float>& model);

}  // namespace sightline
