#pragma once

#include <functional>
#include <span>
#include <vector>

#include "learning/federation/exchange_record.h"

namespace sightline {

struct Curve {
    /// Steps per device, so that runs with different numbers of devices can be compared.
    std::vector<double> steps;
    std::vector<double> values;
    /// Empty for one run.
    std::vector<double> low = {};
    std::vector<double> high = {};
};

using RecordMetric = std::function<float(const ExchangeRecord&)>;

struct CurveScale {
    /// What one device is set to do between two exchanges: its buffer times T₁.
    double stepsPerExchange = 1;
    /// Averaged into one point.
    int exchangesPerPoint = 1;
};

/// The mean over devices, or one device's own. Where none was online the value is NaN.
Curve curveOf(std::span<const ExchangeRecord> history, const RecordMetric& metric, const CurveScale& scale,
              int onlyDevice = -1);

/// The mean and range of curves on one scale, at each point over those that have got so far.
Curve acrossSeeds(std::span<const Curve> curves);

}  // namespace sightline
