#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <functional>
#include <vector>

namespace sightline {

/// One row for each window of poses.
using WindowTable = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The paper's window: one second at 50 Hz.
inline constexpr int windowPoses = 50;

struct TrainingSet {
    WindowTable windows;
    /// From 0 to `classes` − 1.
    std::vector<int> labels;
    int classes = 0;
    std::uint64_t seed = 0;
    /// The forest's size.
    int trees = 0;
    int depth = 0;
    bool wantsImportance = false;
    /// Throws once the job is cancelled.
    std::function<void()> checkCancelled;
};

struct Classifier {
    /// Each window's odds of each class, which add up to 1.
    std::function<WindowTable(const WindowTable& windows)> odds;
    /// How much it relies on each feature. Empty if it cannot say.
    Eigen::VectorXd importance;
};

}  // namespace sightline
