#pragma once

#include "core/base/progress.h"
#include "core/statistics/statistics.h"

// The chance of picking the right one of two, as a logistic curve over a stimulus's strength x.
namespace sightline {

/// Half at the weakest, 98% at the strongest, since everyone slips now and then, and 74% at `threshold`.
double chanceOfRight(double x, double threshold, double slope);

struct PsychometricFit {
    /// One for each observer.
    std::vector<double> thresholds;
    double slope = unknown;
};

/// `right` has, for each observer, the right answers and the trials at each of `xs`. One observer's trials hardly tell
/// the slope, so all share it. It maximises the likelihood averaged over thresholds from `lowest` to `highest`, and
/// each threshold is then its posterior mean. Fitting both together would make the slope too steep and the thresholds
/// high.
PsychometricFit fitPsychometric(const std::vector<double>& xs, const std::vector<std::vector<Tally>>& right,
                                double lowest, double highest, const Progress& progress = {});

}  // namespace sightline
