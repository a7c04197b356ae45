#pragma once

#include "core/statistics/statistics.h"

namespace sightline {

double normalCdf(double z);
double normalQuantile(double share);

/// The two-sided p-value of Student's t for a mean of `count` values against 0. NaN without a standard error.
double studentP(const Estimate& mean, int count);

/// By Fisher's z. Both have no interval below four points.
Estimate pearsonInterval(double correlation, int count);
/// The same with Bonett and Wright's (2000) standard error.
Estimate spearmanInterval(double correlation, int count);

/// d′ with Hautus's (1995) correction, which adds half a response to each cell so that it stays finite.
double dPrime(double hits, double signalTrials, double falseAlarms, double noiseTrials);

/// `whole` with Student's interval on the jackknife's standard error, from the values with one unit left out each.
Estimate jackknife(double whole, const std::vector<double>& leftOut);

}  // namespace sightline
