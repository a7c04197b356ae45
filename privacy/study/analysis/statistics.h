#pragma once

#include <vector>

#include "privacy/study/store/records.h"

namespace sightline::study {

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

/// NaN is left out. The result is NaN if nothing else is there.
double medianOf(std::vector<double> values);

/// Both are NaN for fewer than three points, or if either list is constant.
double pearson(const std::vector<double>& x, const std::vector<double>& y);
double spearman(const std::vector<double>& x, const std::vector<double>& y);

}  // namespace sightline::study
