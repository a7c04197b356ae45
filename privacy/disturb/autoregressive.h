#pragma once

#include "privacy/disturb/disturb_settings.h"
#include "privacy/trajectory/dataset.h"

namespace sightline {

/// The paper's disturber for one coordinate, after Zhang, Khalili and Liu. Its statistics come only from what it has
/// released, so they cost no privacy.
class AutoregressiveAxis {
public:
    /// `noise` is a draw from Laplace(0, `scale`).
    double release(double truth, double weight, double scale, double noise);

private:
    [[nodiscard]] double estimate(double scale) const;

    /// The sums are of values less the first one, which keeps their digits far from the origin.
    double origin_ = 0;
    double count_ = 0;
    double sum_ = 0;
    double sumOfSquares_ = 0;
    double sumOfLagProducts_ = 0;
    double last_ = 0;
};

/// What `ar` promises: differential privacy between recordings that differ by at most the sensitivity on each axis.
struct PrivacyBudget {
    double perSample = 0;
    /// The sum over all the released numbers.
    double wholeRecording = 0;
};

double perSampleEpsilon(const DisturbSettings& settings);

/// That of the recording that spends the most. Nothing for the other mechanisms.
std::optional<PrivacyBudget> largestPrivacyBudget(const DisturbSettings& settings, const Dataset& dataset);

}  // namespace sightline
