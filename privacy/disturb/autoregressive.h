#pragma once

#include "privacy/disturb/disturb_settings.h"

namespace sightline {

/// Poses released as truth plus noise, before there are enough to estimate from.
inline constexpr int openingPoses = 2;

/// The paper's disturber for one coordinate, after Zhang, Khalili and Liu. Its statistics come only from what it has
/// released, so they cost no privacy.
class AutoregressiveAxis {
public:
    /// `noise` is a draw from Laplace(0, `scale`).
    double release(double truth, double weight, double scale, double noise);
    [[nodiscard]] std::optional<double> lastRelease() const {
        return count_ > 0 ? std::optional(origin_ + last_) : std::nullopt;
    }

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

double perSampleEpsilon(const DisturbSettings& settings);

}  // namespace sightline
