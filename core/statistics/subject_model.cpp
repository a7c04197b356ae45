#include "core/statistics/subject_model.h"

#include <Eigen/Core>
#include <boost/math/distributions/chi_squared.hpp>

#include "core/statistics/inference.h"

namespace sightline {
namespace {

/// The sum of `term` over the opinions of each subject, or each stimulus.
template <typename Term>
Eigen::ArrayXd sumsBy(const std::vector<Opinion>& opinions, int Opinion::*group, int groups, const Term& term) {
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(groups);
    for (const Opinion& opinion : opinions) sums[opinion.*group] += term(opinion);
    return sums;
}

Estimate normalInterval(double value, double error) {
    const double margin = normalQuantile(0.975) * error;
    return {value, error, value - margin, value + margin};
}

Estimate deviationInterval(double deviation, double count) {
    if (count == 0) return {};
    const auto bound = [&](double share) {
        return deviation * std::sqrt(count / quantile(boost::math::chi_squared(count), share));
    };
    return {.value = deviation, .low = bound(0.975), .high = bound(0.025)};
}

}  // namespace

SubjectModel fitSubjectModel(const std::vector<Opinion>& opinions, int subjects, int stimuli,
                             const Progress& progress) {
    constexpr int mostRounds = 1000;
    constexpr double settled = 1e-8;
    // Keeps the weight of a subject who fits perfectly finite.
    constexpr double leastVariance = 1e-8;
    const auto bySubject = [&](const auto& term) { return sumsBy(opinions, &Opinion::subject, subjects, term); };
    const auto byStimulus = [&](const auto& term) { return sumsBy(opinions, &Opinion::stimulus, stimuli, term); };
    const auto one = [](const Opinion&) { return 1.0; };
    const Eigen::ArrayXd counts = bySubject(one);
    Eigen::ArrayXd quality = byStimulus([](const Opinion& each) { return each.score; }) / byStimulus(one);
    const auto biases = [&]() -> Eigen::ArrayXd {
        return bySubject([&](const Opinion& each) { return each.score - quality[each.stimulus]; }) / counts;
    };
    Eigen::ArrayXd bias = biases();
    Eigen::ArrayXd variance;
    Eigen::ArrayXd precision;
    for (int round = 0; round < mostRounds; ++round) {
        progress.throwIfCancelled();
        variance = bySubject([&](const Opinion& each) {
                       const double rest = each.score - quality[each.stimulus] - bias[each.subject];
                       return rest * rest;
                   }) /
                   counts;
        const Eigen::ArrayXd weight = (variance + leastVariance).inverse();
        precision = byStimulus([&](const Opinion& each) { return weight[each.subject]; });
        const Eigen::ArrayXd next =
            byStimulus([&](const Opinion& each) { return weight[each.subject] * (each.score - bias[each.subject]); }) /
            precision;
        const double change = (precision > 0).select(next - quality, 0).matrix().norm();
        quality = next;
        bias = biases();
        if (change < settled) break;
    }

    const double meanBias = (counts > 0).select(bias, 0).sum() / static_cast<double>((counts > 0).count());
    SubjectModel model;
    for (int i = 0; i < stimuli; ++i) {
        model.qualities.push_back(precision[i] > 0 ? normalInterval(quality[i] + meanBias, 1 / std::sqrt(precision[i]))
                                                   : Estimate());
    }
    for (int i = 0; i < subjects; ++i) {
        model.biases.push_back(normalInterval(bias[i] - meanBias, std::sqrt(variance[i] / counts[i])));
        model.inconsistencies.push_back(deviationInterval(std::sqrt(variance[i]), counts[i]));
    }
    return model;
}

}  // namespace sightline
