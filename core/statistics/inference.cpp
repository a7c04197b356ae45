#include "core/statistics/inference.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace sightline {
namespace {

Estimate fisherInterval(double correlation, int count, double varianceFactor) {
    if (count < 4 || std::isnan(correlation)) return {.value = correlation};
    const double margin = normalQuantile(0.975) * std::sqrt(varianceFactor / (count - 3));
    const double z = std::atanh(std::clamp(correlation, -1.0, 1.0));
    return {.value = correlation, .low = std::tanh(z - margin), .high = std::tanh(z + margin)};
}

}  // namespace

double normalCdf(double z) {
    return cdf(boost::math::normal(), z);
}

double normalQuantile(double share) {
    return quantile(boost::math::normal(), share);
}

double studentP(const Estimate& mean, int count) {
    if (std::isnan(mean.error)) return unknown;
    return 2 * cdf(boost::math::students_t(count - 1), -std::abs(mean.value / mean.error));
}

Estimate pearsonInterval(double correlation, int count) {
    return fisherInterval(correlation, count, 1);
}

Estimate spearmanInterval(double correlation, int count) {
    return fisherInterval(correlation, count, 1 + correlation * correlation / 2);
}

double dPrime(double hits, double signalTrials, double falseAlarms, double noiseTrials) {
    if (signalTrials == 0 || noiseTrials == 0) return unknown;
    return normalQuantile((hits + 0.5) / (signalTrials + 1)) - normalQuantile((falseAlarms + 0.5) / (noiseTrials + 1));
}

Estimate jackknife(double whole, const std::vector<double>& leftOut) {
    const int count = static_cast<int>(leftOut.size());
    return studentInterval(whole, (count - 1) * meanOf(leftOut).error, count);
}

}  // namespace sightline
