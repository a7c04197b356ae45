#include "privacy/study/analysis/statistics.h"

#include <algorithm>
#include <numeric>
#include <unsupported/Eigen/SpecialFunctions>

namespace sightline::study {
namespace {

constexpr double eachTail = 0.025;
/// Means of ratings that differ by less than this differ only by rounding.
constexpr double negligible = 1e-12;

double betaQuantile(double a, double b, double probability) {
    double low = 0;
    double high = 1;
    for (int step = 0; step < 60; ++step) {
        const double middle = (low + high) / 2;
        (Eigen::numext::betainc(a, b, middle) < probability ? low : high) = middle;
    }
    return (low + high) / 2;
}

Eigen::ArrayXd deviations(const std::vector<double>& values) {
    const Eigen::Map<const Eigen::ArrayXd> array(values.data(), static_cast<Eigen::Index>(values.size()));
    return array - array.mean();
}

/// Ties share their mean rank.
std::vector<double> ranksOf(const std::vector<double>& values) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    std::vector<double> ranks;
    ranks.reserve(values.size());
    for (const double value : values) {
        const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
        ranks.push_back(static_cast<double>((first - sorted.begin()) + (last - sorted.begin())) / 2);
    }
    return ranks;
}

}  // namespace

double binomialTail(int count, int trials, double chance) {
    return count <= 0 ? 1 : Eigen::numext::betainc<double>(count, trials - count + 1, chance);
}

double signTest(int first, int second) {
    if (std::abs(first - second) <= 1) return 1;
    return 2 * binomialTail(std::max(first, second), first + second, 0.5);
}

Estimate exactShare(int count, int trials) {
    if (trials == 0) return {};
    return {.value = 1.0 * count / trials,
            .low = count == 0 ? 0 : betaQuantile(count, trials - count + 1, eachTail),
            .high = count == trials ? 1 : betaQuantile(count + 1, trials - count, 1 - eachTail)};
}

std::vector<double> holmAdjusted(const std::vector<double>& pValues) {
    std::vector<std::size_t> order(pValues.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return pValues[index]; });
    std::vector<double> adjusted(pValues.size());
    double largest = 0;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        largest = std::max(largest, static_cast<double>(order.size() - rank) * pValues[order[rank]]);
        adjusted[order[rank]] = std::min(largest, 1.0);
    }
    return adjusted;
}

Estimate studentInterval(double value, double error, int count) {
    if (count < 2) return {.value = value};
    // P(|T| > t) = I_x(ν/2, 1/2) with x = ν / (ν + t²).
    const double freedom = count - 1;
    const double x = betaQuantile(freedom / 2, 0.5, 2 * eachTail);
    const double margin = error * std::sqrt(freedom * (1 - x) / x);
    return {value, error, value - margin, value + margin};
}

Estimate meanOf(const std::vector<double>& values) {
    if (values.empty()) return {};
    const int count = static_cast<int>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    const Eigen::ArrayXd spread = deviations(values);
    if (spread.abs().maxCoeff() < negligible) return {.value = mean};
    return studentInterval(mean, std::sqrt(spread.square().sum() / (count - 1) / count), count);
}

double medianOf(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return unknown;
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double pearson(const std::vector<double>& x, const std::vector<double>& y) {
    if (x.size() < 3) return unknown;
    const Eigen::ArrayXd dx = deviations(x);
    const Eigen::ArrayXd dy = deviations(y);
    if (dx.abs().maxCoeff() < negligible || dy.abs().maxCoeff() < negligible) return unknown;
    return (dx * dy).sum() / std::sqrt(dx.square().sum() * dy.square().sum());
}

double spearman(const std::vector<double>& x, const std::vector<double>& y) {
    return pearson(ranksOf(x), ranksOf(y));
}

}  // namespace sightline::study
