#include "core/statistics/psychometric.h"

#include <Eigen/Core>
#include <boost/math/tools/minima.hpp>

namespace sightline {

double chanceOfRight(double x, double threshold, double slope) {
    constexpr double lapses = 0.02;
    return 0.5 + (0.5 - lapses) / (1 + std::exp(slope * (threshold - x)));
}

PsychometricFit fitPsychometric(const std::vector<double>& xs, const std::vector<std::vector<Tally>>& right,
                                double lowest, double highest, const Progress& progress) {
    constexpr int places = 100;
    constexpr int slopeBits = 18;
    PsychometricFit fit;
    if (right.empty()) return fit;
    const auto levels = std::ssize(xs);
    const double halfStep = (highest - lowest) / places / 2;
    const Eigen::VectorXd grid = Eigen::VectorXd::LinSpaced(places, lowest + halfStep, highest - halfStep);
    const auto cost = [&](double logSlope) {
        fit = {{}, std::exp(logSlope)};
        Eigen::ArrayXXd chances(places, levels);
        for (int level = 0; level < levels; ++level) {
            chances.col(level) =
                grid.unaryExpr([&](double threshold) { return chanceOfRight(xs[level], threshold, fit.slope); });
        }
        const Eigen::MatrixXd ifRight = chances.log();
        const Eigen::MatrixXd ifWrong = (1 - chances).log();
        double total = 0;
        Eigen::VectorXd likelihood(places);
        for (const std::vector<Tally>& own : right) {
            progress.throwIfCancelled();
            likelihood.setZero();
            for (int level = 0; level < levels; ++level) {
                likelihood +=
                    own[level].sum * ifRight.col(level) + (own[level].count - own[level].sum) * ifWrong.col(level);
            }
            const double peak = likelihood.maxCoeff();
            likelihood = (likelihood.array() - peak).exp();
            fit.thresholds.push_back(likelihood.dot(grid) / likelihood.sum());
            total -= peak + std::log(likelihood.sum());
        }
        return total;
    };
    // From a curve that rises over the whole range to one that rises within a step.
    const double flattest = 2 / (highest - lowest);
    const double steepest = 4 * flattest * static_cast<double>(levels);
    cost(boost::math::tools::brent_find_minima(cost, std::log(flattest), std::log(steepest), slopeBits).first);
    return fit;
}

}  // namespace sightline
