#include <algorithm>
#include <memory>
#include <numeric>
#include <span>

#include "core/arithmetic/random.h"
#include "privacy/audit/learners.h"

namespace sightline {
namespace {

constexpr int treeCount = 100;
constexpr std::size_t leastPerLeaf = 2;
/// A split is chosen on at most this many of a node's windows, so a level of a tree costs little more than sorting
/// them.
constexpr std::size_t mostJudged = 192;
/// Each tree sees about this many windows of each person, which also weighs everyone alike.
constexpr int windowsPerPerson = 100;

struct TreeNode {
    /// −1 for a leaf, whose labels are `first` to `second` of the tree's. Otherwise those are its children.
    int feature = -1;
    float threshold = 0;
    int first = 0;
    int second = 0;
};

struct Tree {
    std::vector<TreeNode> nodes;
    std::vector<int> labels;
};

class TreeGrower {
public:
    explicit TreeGrower(const Examples& examples)
        : columns_(examples.windows),
          labels_(examples.labels()),
          rowsOf_(examples.people),
          counts_(2, examples.people) {
        for (int row = 0; row < std::ssize(labels_); ++row) rowsOf_[labels_[row]].push_back(row);
        for (int feature = 0; feature < columns_.cols(); ++feature) {
            if (columns_.col(feature).minCoeff() < columns_.col(feature).maxCoeff()) varying_.push_back(feature);
        }
        counts_.setZero();
    }

    Tree grow(Random random) {
        std::vector<int> rows;
        for (std::vector<int>& own : rowsOf_) {
            random.shuffle(own);
            rows.insert(rows.end(), own.begin(),
                        own.begin() + std::min<std::ptrdiff_t>(windowsPerPerson, std::ssize(own)));
        }
        random.shuffle(rows);
        Tree tree{{{.second = static_cast<int>(rows.size())}}, {}};
        for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
            const TreeNode leaf = tree.nodes[i];
            const std::span own(rows.begin() + leaf.first, rows.begin() + leaf.second);
            TreeNode split = bestSplit(own.first(std::min(own.size(), mostJudged)), random);
            if (split.feature < 0) continue;
            const float* values = columns_.col(split.feature).data();
            const auto above =
                std::partition(own.begin(), own.end(), [&](int row) { return values[row] < split.threshold; });
            const int middle = leaf.second - static_cast<int>(own.end() - above);
            split.first = static_cast<int>(tree.nodes.size());
            split.second = split.first + 1;
            tree.nodes[i] = split;
            tree.nodes.push_back({.first = leaf.first, .second = middle});
            tree.nodes.push_back({.first = middle, .second = leaf.second});
        }
        for (const int row : rows) tree.labels.push_back(labels_[row]);
        return tree;
    }

private:
    TreeNode bestSplit(std::span<const int> rows, Random& random) {
        TreeNode best;
        const auto likeFirst = [&](int row) { return labels_[row] == labels_[rows[0]]; };
        if (rows.size() < 2 * leastPerLeaf || std::ranges::all_of(rows, likeFirst)) return best;
        double bestPurity = 0;
        const auto tries = static_cast<int>(std::ceil(std::sqrt(varying_.size())));
        for (int attempt = 0; attempt < tries; ++attempt) {
            const int feature = varying_[random.below(static_cast<int>(varying_.size()))];
            const float* values = columns_.col(feature).data();
            // Between two of the windows, so that one wild value does not draw every threshold towards it.
            const auto any = [&] { return values[rows[random.below(static_cast<int>(rows.size()))]]; };
            const float from = any();
            const float threshold = (from + any()) / 2;
            if (const double purity = purityOf(rows, values, threshold); purity > bestPurity) {
                bestPurity = purity;
                best = {feature, threshold};
            }
        }
        return best;
    }

    /// Gini's, in time that does not depend on the number of people. Zero if a side is too small.
    double purityOf(std::span<const int> rows, const float* values, float threshold) {
        std::size_t below = 0;
        std::array<int, 2> squares{};
        for (const int row : rows) {
            const int side = values[row] < threshold ? 1 : 0;
            const int gain = 2 * counts_(side, labels_[row])++ + 1;
            below += side;
            squares[1] += side * gain;
            squares[0] += (1 - side) * gain;
        }
        for (const int row : rows) counts_.col(labels_[row]).setZero();
        const std::size_t above = rows.size() - below;
        if (std::min(below, above) < leastPerLeaf) return 0;
        return squares[1] / static_cast<double>(below) + squares[0] / static_cast<double>(above);
    }

    Eigen::MatrixXf columns_;
    std::vector<int> labels_;
    std::vector<std::vector<int>> rowsOf_;
    std::vector<int> varying_;
    Eigen::Array2Xi counts_;
};

WindowTable treeVotes(const std::vector<Tree>& trees, const WindowTable& windows, int people) {
    WindowTable votes = WindowTable::Zero(windows.rows(), people);
    for (const Tree& tree : trees) {
        for (Eigen::Index row = 0; row < windows.rows(); ++row) {
            const TreeNode* node = tree.nodes.data();
            while (node->feature >= 0)
                node = &tree.nodes[windows(row, node->feature) < node->threshold ? node->first : node->second];
            const float share = 1 / static_cast<float>(node->second - node->first);
            for (int i = node->first; i < node->second; ++i) votes(row, tree.labels[i]) += share;
        }
    }
    return votes / trees.size();
}

}  // namespace

Scorer learnTrees(const Examples& examples) {
    TreeGrower grower(examples);
    auto trees = std::make_shared<std::vector<Tree>>();
    for (int i = 0; i < treeCount; ++i) {
        examples.checkCancelled();
        trees->push_back(grower.grow(Random(examples.seed, i)));
    }
    return [trees, people = examples.people](const WindowTable& windows) -> WindowTable {
        // The floor keeps one window with no votes from ruling a person out.
        return (treeVotes(*trees, windows, people).array() + 0.01F).log();
    };
}

}  // namespace sightline
