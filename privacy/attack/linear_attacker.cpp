#include <Eigen/Cholesky>

#include "privacy/attack/attacker.h"

namespace sightline {
namespace {

using WindowValues = Eigen::Array<float, windowPoses, 1>;

/// Sizes of motion span decades, so they are compared as logarithms.
float logOfSize(float size) {
    return std::log(size + 1e-4F);
}

WindowFeatures bodyFeatures(const Stretch& stretch, const Channels& channels, int stride) {
    const Signals posture = postureSignals(stretch, channels);
    const Signals velocity = velocitySignals(stretch, channels);
    WindowFeatures features;
    addStatistic(features, posture, stride, "mean", [](const WindowValues& window) { return window.mean(); });
    addStatistic(features, posture, stride, "spread", [](const WindowValues& window) {
        return logOfSize(std::sqrt((window - window.mean()).square().mean()));
    });
    addStatistic(features, velocity, stride, "size",
                 [](const WindowValues& window) { return logOfSize(window.abs().mean()); });
    addStatistic(features, velocity, stride, "roughness", [](const WindowValues& window) {
        return logOfSize((window.tail<windowPoses - 1>() - window.head<windowPoses - 1>()).abs().mean());
    });
    return features;
}

Classifier trainDiscriminants(const TrainingSet& training) {
    constexpr double shrinkage = 0.02;
    const Eigen::RowVectorXd centre = training.windows.cast<double>().colwise().mean();
    Eigen::MatrixXd residuals = training.windows.cast<double>().rowwise() - centre;
    Eigen::MatrixXd means = Eigen::MatrixXd::Zero(training.classes, residuals.cols());
    Eigen::ArrayXd counts = Eigen::ArrayXd::Zero(training.classes);
    for (Eigen::Index row = 0; row < residuals.rows(); ++row) {
        means.row(training.labels[row]) += residuals.row(row);
        ++counts[training.labels[row]];
    }
    means.array().colwise() /= counts.max(1);
    for (Eigen::Index row = 0; row < residuals.rows(); ++row) residuals.row(row) -= means.row(training.labels[row]);

    Eigen::MatrixXd covariance = residuals.transpose() * residuals / residuals.rows();
    // Shrinkage keeps it invertible when features are constant or outnumber the windows.
    covariance.diagonal().array() = (1 + shrinkage) * covariance.diagonal().array() + 1e-9;
    const Eigen::MatrixXd weights = covariance.llt().solve(means.transpose());
    const Eigen::VectorXd distances = (means.array() * weights.transpose().array()).rowwise().sum();
    // Everyone that it has met is equally likely beforehand.
    const Eigen::VectorXd biases = (counts > 0).select(-0.5 * distances.array(), -std::numeric_limits<double>::max());

    Classifier classifier;
    classifier.importance = means.colwise().squaredNorm().transpose().cwiseQuotient(covariance.diagonal());
    classifier.odds = [=](const WindowTable& windows) -> WindowTable {
        const Eigen::MatrixXd centred = windows.cast<double>().rowwise() - centre;
        Eigen::ArrayXXd scores = (centred * weights).rowwise() + biases.transpose();
        scores = (scores.colwise() - scores.rowwise().maxCoeff()).exp().eval();
        return (scores.colwise() / scores.rowwise().sum()).cast<float>();
    };
    return classifier;
}

}  // namespace

Attacker linearAttacker() {
    return {"linear", bodyFeatures, trainDiscriminants};
}

}  // namespace sightline
