#include "learning/federation/update_privacy.h"

#include <Eigen/Core>
#include <algorithm>

namespace sightline {
namespace {

/// The logarithm of the chance that a standard normal exceeds `x`, also where that chance underflows.
double logNormalTail(double x) {
    if (x < 30) return std::log(std::erfc(x / std::numbers::sqrt2) / 2);
    return -x * x / 2 - std::log(x * std::sqrt(2 * std::numbers::pi)) + std::log1p(-1 / (x * x));
}

}  // namespace

void privatise(std::vector<float>& change, const FederationSettings& settings, Random& random) {
    if (settings.clipNorm == 0) return;
    Eigen::Map<Eigen::VectorXf> values(change.data(), std::ssize(change));
    const double length = values.cast<double>().norm();
    // To send NaN, or nothing, would tell that this device's experience had spoiled its model.
    if (!std::isfinite(length)) values.setZero();
    if (length > settings.clipNorm) values *= static_cast<float>(settings.clipNorm / length);
    if (settings.noiseMultiplier == 0) return;
    for (float& value : change)
        value += static_cast<float>(settings.noiseMultiplier * settings.clipNorm * random.normal());
}

double epsilonAfter(int updates, double noiseMultiplier, double delta) {
    if (updates == 0) return 0;
    if (noiseMultiplier == 0) return INFINITY;
    const double mu = 2 * std::sqrt(updates) / noiseMultiplier;
    const auto deltaAt = [&](double epsilon) {
        return std::exp(logNormalTail(epsilon / mu - mu / 2)) -
               std::exp(epsilon + logNormalTail(epsilon / mu + mu / 2));
    };
    double low = 0;
    double high = mu * mu / 2 + 10 * mu;
    for (int step = 0; step < 100; ++step) {
        const double middle = (low + high) / 2;
        (deltaAt(middle) > delta ? low : high) = middle;
    }
    return high;
}

std::optional<double> epsilonSpent(const FederationSettings& settings, std::span<const ExchangeRecord> history) {
    if (settings.noiseMultiplier == 0 || settings.topology == Topology::Centralised) return std::nullopt;
    std::vector<int> sent(settings.devices);
    for (const ExchangeRecord& record : history) sent.at(record.device) += record.delivery == Delivery::Offline ? 0 : 1;
    return epsilonAfter(std::ranges::max(sent), settings.noiseMultiplier, settings.delta);
}

}  // namespace sightline
