#include "learning/federation/aggregate.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sightline {
namespace {

auto asArray(std::span<const float> values) {
    return Eigen::ArrayXf::Map(values.data(), std::ssize(values));
}

/// For each parameter, the mean of what remains without its `dropped` lowest and highest values.
Eigen::ArrayXf middleMean(const std::vector<const ModelUpdate*>& updates, std::ptrdiff_t dropped) {
    dropped = std::min(dropped, (std::ssize(updates) - 1) / 2);
    Eigen::ArrayXf result(updates.front()->change.size());
    std::vector<float> values(updates.size());
    for (Eigen::Index parameter = 0; parameter < result.size(); ++parameter) {
        std::ranges::transform(updates, values.begin(), [&](const auto* update) { return update->change[parameter]; });
        const auto first = values.begin() + dropped;
        const auto last = values.end() - dropped;
        std::nth_element(values.begin(), first, values.end());
        std::nth_element(first, last - 1, values.end());
        result[parameter] = std::accumulate(first, last, 0.0F) / static_cast<float>(last - first);
    }
    return result;
}

}  // namespace

bool allFinite(std::span<const float> values) {
    // Zero times infinity or NaN is NaN, and a sum vectorises where a test of each value does not.
    return (asArray(values) * 0.0F).sum() == 0;
}

int applyUpdates(std::span<const ModelUpdate> updates, Aggregator aggregator, double trim, std::vector<float>& model) {
    std::vector<const ModelUpdate*> usable;
    int reports = 0;
    for (const ModelUpdate& update : updates) {
        if (update.reports > 0 && allFinite(update.change)) {
            usable.push_back(&update);
            reports += update.reports;
        }
    }
    if (usable.empty()) return 0;

    Eigen::ArrayXf result = asArray(model);
    switch (aggregator) {
    case Aggregator::Mean:
        for (const ModelUpdate* update : usable)
            result += asArray(update->change) * (static_cast<float>(update->reports) / static_cast<float>(reports));
        break;
    case Aggregator::Median:
        result += middleMean(usable, std::ssize(usable));
        break;
    case Aggregator::TrimmedMean:
        result += middleMean(usable, std::lround(std::ceil(trim * static_cast<double>(usable.size()))));
        break;
    }
    if (!allFinite({result.data(), model.size()})) return 0;
    model.assign(result.begin(), result.end());
    return reports;
}

}  // namespace sightline
