#pragma once

#include <limits>
#include <vector>

#include "core/arithmetic/median.h"

namespace sightline {

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// A value with its standard error and 95% interval. What cannot be had is NaN.
struct Estimate {
    double value = unknown;
    double error = unknown;
    double low = unknown;
    double high = unknown;
};

/// The chance of `count` or more successes.
double binomialTail(int count, int trials, double chance);

/// The exact two-sided p-value of a split between two equally likely outcomes.
double signTest(int first, int second);

/// A share with Clopper and Pearson's exact interval.
Estimate exactShare(int count, int trials);

/// Holm's step-down correction, in the same order.
std::vector<double> holmAdjusted(const std::vector<double>& pValues);

/// `value` ± Student's t × `error`, for a sample of `count`.
Estimate studentInterval(double value, double error, int count);

/// With Student's interval. There is none for a single value, or for equal values, which give no spread to go by.
Estimate meanOf(const std::vector<double>& values);

/// What one independent unit, such as a person or a seed, adds to a ratio.
struct Tally {
    double sum = 0;
    double count = 1;
};

/// All the sums over all the counts, with a percentile interval from resampling the units.
Estimate bootstrapRatio(const std::vector<Tally>& units);
Estimate bootstrapMean(const std::vector<double>& values);

/// Both are NaN for fewer than three points, or if either list is constant.
double pearson(const std::vector<double>& x, const std::vector<double>& y);
double spearman(const std::vector<double>& x, const std::vector<double>& y);

}  // namespace sightline
