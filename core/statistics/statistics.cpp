#include "core/statistics/statistics.h"

#include <Eigen/Core>
#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <numeric>

#include "core/arithmetic/random.h"

namespace sightline {
namespace {

constexpr double eachTail = 0.025;
/// Means of ratings that differ by less than this differ only by rounding.
constexpr double negligible = 1e-12;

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
    return count <= 0 ? 1 : cdf(complement(boost::math::binomial(trials, chance), count - 1));
}

double signTest(int first, int second) {
    if (std::abs(first - second) <= 1) return 1;
    return 2 * binomialTail(std::max(first, second), first + second, 0.5);
}

Estimate exactShare(int count, int trials) {
    if (trials == 0) return {};
    return {.value = 1.0 * count / trials,
            .low = boost::math::binomial::find_lower_bound_on_p(trials, count, eachTail),
            .high = boost::math::binomial::find_upper_bound_on_p(trials, count, eachTail)};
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
    const double margin = error * quantile(boost::math::students_t(count - 1), 1 - eachTail);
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

Estimate bootstrapRatio(const std::vector<Tally>& units) {
    if (units.empty()) return {};
    const auto ratioOf = [&](auto pick) {
        Tally total{0, 0};
        for (std::size_t i = 0; i < units.size(); ++i) {
            const Tally& unit = units[pick(i)];
            total = {total.sum + unit.sum, total.count + unit.count};
        }
        return total.sum / total.count;
    };
    constexpr int resamples = 2000;
    constexpr auto inEachTail = static_cast<int>(eachTail * resamples);
    Random random;
    std::vector<double> ratios(resamples);
    for (double& ratio : ratios) ratio = ratioOf([&](std::size_t) { return random.below(std::ssize(units)); });
    std::ranges::sort(ratios);
    return {.value = ratioOf(std::identity()), .low = ratios[inEachTail], .high = ratios[resamples - 1 - inEachTail]};
}

Estimate bootstrapMean(const std::vector<double>& values) {
    std::vector<Tally> units(values.size());
    std::ranges::transform(values, units.begin(), [](double value) { return Tally{value}; });
    return bootstrapRatio(units);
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

}  // namespace sightline
