#include "study/analysis/bradley_terry.h"

#include <Eigen/Cholesky>

namespace sightline::study {
namespace {

bool firstReachesAll(const Wins& links) {
    std::vector<Eigen::Index> reached = {0};
    std::vector<bool> seen(links.rows());
    seen[0] = true;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (Eigen::Index to = 0; to < links.cols(); ++to) {
            if (seen[to] || links(reached[next], to) <= 0) continue;
            seen[to] = true;
            reached.push_back(to);
        }
    }
    return std::ssize(reached) == links.rows();
}

/// Ford's condition: a chain of wins leads from every condition to every other.
bool hasMaximum(const Wins& wins) {
    return firstReachesAll(wins) && firstReachesAll(wins.transpose());
}

struct Slope {
    Eigen::VectorXd gradient;
    /// Fisher's information plus 1/n in every entry, which fixes the scores' mean and makes it invertible.
    Eigen::MatrixXd information;
};

Slope slopeAt(const Wins& wins, const Eigen::VectorXd& scores) {
    const Eigen::Index count = scores.size();
    Slope slope = {Eigen::VectorXd::Zero(count),
                   Eigen::MatrixXd::Constant(count, count, 1 / static_cast<double>(count))};
    for (Eigen::Index i = 0; i < count; ++i) {
        for (Eigen::Index j = 0; j < i; ++j) {
            const double trials = wins(i, j) + wins(j, i);
            const double chance = 1 / (1 + std::exp(scores[j] - scores[i]));
            const double surplus = wins(i, j) - trials * chance;
            const double weight = trials * chance * (1 - chance);
            slope.gradient[i] += surplus;
            slope.gradient[j] -= surplus;
            slope.information(i, i) += weight;
            slope.information(j, j) += weight;
            slope.information(i, j) -= weight;
            slope.information(j, i) -= weight;
        }
    }
    return slope;
}

/// Newton's method. Each step is shortened to log(1 + r) / r of its length, where r is the most that it moves a
/// difference of scores. That always raises a logistic likelihood, and tends to the whole step near the maximum.
Eigen::VectorXd maximise(const Wins& wins, Eigen::VectorXd scores) {
    for (int iteration = 0; iteration < 1000; ++iteration) {
        const Slope slope = slopeAt(wins, scores);
        const Eigen::VectorXd step = slope.information.llt().solve(slope.gradient);
        const double reach = step.maxCoeff() - step.minCoeff();
        if (reach < 1e-10) break;
        scores += step * (std::log1p(reach) / reach);
    }
    return scores;
}

}  // namespace

BradleyTerry fitBradleyTerry(const std::vector<Wins>& winsByParticipant, const Progress& progress) {
    if (winsByParticipant.empty()) return {};
    const Eigen::Index conditions = winsByParticipant.front().rows();
    Wins total = Wins::Zero(conditions, conditions);
    for (const Wins& own : winsByParticipant) total += own;
    const Wins halves = ((total + total.transpose()).array() > 0).cast<double>() / 2;
    if (!firstReachesAll(halves)) return {};
    const auto fittable = [&](const Wins& wins) { return hasMaximum(wins) ? wins : Wins(wins + halves); };
    const Eigen::VectorXd scores = maximise(fittable(total), Eigen::VectorXd::Zero(conditions));

    const int count = static_cast<int>(winsByParticipant.size());
    Eigen::MatrixXd leftOut(conditions, count);
    for (int i = 0; i < count; ++i) {
        progress.report(1.0 * i / count, "Bradley–Terry scores");
        leftOut.col(i) = maximise(fittable(total - winsByParticipant[i]), scores);
    }
    const Eigen::VectorXd centre = leftOut.rowwise().mean();
    const Eigen::MatrixXd covariance =
        slopeAt(fittable(total), scores).information.llt().solve(Eigen::MatrixXd::Identity(conditions, conditions));

    BradleyTerry fit;
    fit.smoothed = !hasMaximum(total);
    for (Eigen::Index i = 0; i < conditions; ++i) {
        const double jackknife = (leftOut.row(i).array() - centre[i]).square().sum() * (count - 1) / count;
        const double independent = covariance(i, i) - 1 / static_cast<double>(conditions);
        fit.scores.push_back(studentInterval(scores[i], std::sqrt(std::max(jackknife, independent)), count));
    }
    return fit;
}

}  // namespace sightline::study
