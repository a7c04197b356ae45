#include "learning/training/curves.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sightline {

Curve curveOf(std::span<const ExchangeRecord> history, const RecordMetric& metric, const CurveScale& scale,
              int onlyDevice) {
    Curve curve;
    for (auto record = history.begin(); record != history.end();) {
        const int point = record->exchange / scale.exchangesPerPoint;
        double sum = 0;
        double count = 0;
        for (; record != history.end() && record->exchange / scale.exchangesPerPoint == point; ++record) {
            if (record->steps == 0 || (onlyDevice >= 0 && record->device != onlyDevice)) continue;
            const float value = metric(*record);
            if (!std::isfinite(value)) continue;
            sum += value;
            ++count;
        }
        curve.steps.push_back((std::prev(record)->exchange + 1) * scale.stepsPerExchange);
        curve.values.push_back(count > 0 ? sum / count : std::nan(""));
    }
    return curve;
}

Curve acrossSeeds(std::span<const Curve> curves) {
    if (curves.size() == 1) return curves.front();
    Curve all{std::ranges::max(curves, {}, [](const Curve& curve) { return curve.steps.size(); }).steps, {}};
    for (std::size_t point = 0; point < all.steps.size(); ++point) {
        std::vector<double> values;
        for (const Curve& curve : curves) {
            if (point < curve.values.size() && !std::isnan(curve.values[point])) values.push_back(curve.values[point]);
        }
        if (values.empty()) values.push_back(std::nan(""));
        all.values.push_back(std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()));
        all.low.push_back(std::ranges::min(values));
        all.high.push_back(std::ranges::max(values));
    }
    return all;
}

}  // namespace sightline
