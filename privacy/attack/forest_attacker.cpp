#include <opencv2/ml.hpp>

#include "core/arithmetic/random.h"
#include "core/process/parallel.h"
#include "privacy/attack/attacker.h"

namespace sightline {
namespace {

/// OpenCV sorts each node's values anew. Ranked into this many levels, they sort a third faster.
constexpr int featureLevels = 32;
/// OpenCV grows a forest on one thread and cannot be stopped, so a forest is made of several small ones.
constexpr int treesPerGrove = 5;

using Grove = cv::Ptr<cv::ml::RTrees>;

WindowFeatures paperFeatures(const Stretch& stretch, const Channels& channels, int stride) {
    const Signals world = worldSignals(stretch, channels);
    const auto mean = [](const auto& window) { return window.mean(); };
    WindowFeatures features;
    addStatistic(features, world, stride, "min", [](const auto& window) { return window.minCoeff(); });
    addStatistic(features, world, stride, "max", [](const auto& window) { return window.maxCoeff(); });
    addStatistic(features, world, stride, "mean", mean);
    addStatistic(features, speedSignals(stretch, channels), stride, "mean", mean);
    return features;
}

/// Each feature's quantiles, in its row.
WindowTable levelEdges(const WindowTable& windows) {
    WindowTable edges(windows.cols(), featureLevels - 1);
    for (Eigen::Index feature = 0; feature < windows.cols(); ++feature) {
        Eigen::VectorXf values = windows.col(feature);
        std::sort(values.begin(), values.end());
        for (int level = 1; level < featureLevels; ++level)
            edges(feature, level - 1) = values[values.size() * level / featureLevels];
    }
    return edges;
}

cv::Mat1f toLevels(const WindowTable& windows, const WindowTable& edges) {
    cv::Mat1f levels(static_cast<int>(windows.rows()), static_cast<int>(windows.cols()));
    for (int row = 0; row < levels.rows; ++row) {
        for (int feature = 0; feature < levels.cols; ++feature) {
            levels(row, feature) = static_cast<float>((edges.row(feature).array() <= windows(row, feature)).count());
        }
    }
    return levels;
}

Grove growGrove(const cv::Mat1f& levels, const TrainingSet& training, int index) {
    training.checkCancelled();
    // RTrees draws from this generator, of which each thread has its own.
    cv::theRNG() = cv::RNG(Random(training.seed, index).bits());
    Grove grove = cv::ml::RTrees::create();
    grove->setMaxDepth(training.depth);
    grove->setMinSampleCount(1);
    grove->setActiveVarCount(static_cast<int>(std::sqrt(levels.cols)));
    grove->setTermCriteria(
        {cv::TermCriteria::COUNT, std::min(treesPerGrove, training.trees - index * treesPerGrove), 0});
    grove->train(levels, cv::ml::ROW_SAMPLE, cv::Mat(training.labels));
    return grove;
}

/// Adds to each feature the Gini impurity that its splits remove from the training windows.
void addImportance(const Grove& grove, const cv::Mat1f& levels, const TrainingSet& training,
                   Eigen::VectorXd& importance) {
    const std::vector<cv::ml::DTrees::Node>& nodes = grove->getNodes();
    const std::vector<cv::ml::DTrees::Split>& splits = grove->getSplits();
    Eigen::ArrayXXf counts = Eigen::ArrayXXf::Zero(training.classes, std::ssize(nodes));
    for (const int root : grove->getRoots()) {
        for (int row = 0; row < levels.rows; ++row) {
            for (int node = root;;) {
                ++counts(training.labels[row], node);
                if (nodes[node].split < 0) break;
                const cv::ml::DTrees::Split& split = splits[nodes[node].split];
                node = levels(row, split.varIdx) <= split.c ? nodes[node].left : nodes[node].right;
            }
        }
    }
    const Eigen::ArrayXf purity = counts.square().colwise().sum() / counts.colwise().sum().max(1);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].split < 0) continue;
        importance[splits[nodes[i].split].varIdx] +=
            purity[nodes[i].left] + purity[nodes[i].right] - purity[static_cast<int>(i)];
    }
}

WindowTable countVotes(const std::vector<Grove>& groves, const cv::Mat1f& levels, int classes) {
    WindowTable votes = WindowTable::Zero(levels.rows, classes);
    for (const Grove& grove : groves) {
        // Its first row holds the labels that the grove has met.
        cv::Mat1i counts;
        grove->getVotes(levels, counts, 0);
        for (int row = 0; row < levels.rows; ++row) {
            for (int i = 0; i < counts.cols; ++i) votes(row, counts(0, i)) += static_cast<float>(counts(row + 1, i));
        }
    }
    return votes;
}

Classifier trainForest(const TrainingSet& training) {
    const WindowTable edges = levelEdges(training.windows);
    const cv::Mat1f levels = toLevels(training.windows, edges);
    std::vector<Grove> groves((training.trees + treesPerGrove - 1) / treesPerGrove);
    parallelFor(static_cast<int>(groves.size()), [&](int i) { groves[i] = growGrove(levels, training, i); });

    Classifier forest;
    if (training.wantsImportance) {
        forest.importance.setZero(levels.cols);
        for (const Grove& grove : groves) addImportance(grove, levels, training, forest.importance);
    }
    forest.odds = [groves, edges, classes = training.classes,
                   trees = training.trees](const WindowTable& windows) -> WindowTable {
        return countVotes(groves, toLevels(windows, edges), classes) / static_cast<float>(trees);
    };
    return forest;
}

}  // namespace

Attacker forestAttacker() {
    return {"forest", paperFeatures, trainForest};
}

}  // namespace sightline
