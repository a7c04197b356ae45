#pragma once

#include "privacy/attack/cohort.h"

namespace sightline {

enum class Protocol {
    /// The paper's: in each scene, five contiguous folds of everyone's first 2,000 poses.
    Within,
    /// Train on some scenes and test on another: being recognised next time.
    Across
};

/// Indexes into `FoldPlan::stretches`.
struct Fold {
    std::vector<int> training;
    std::vector<int> test;
};

/// Windows are cut inside stretches, and stretches never overlap, so no pose is in both training and test.
/// Cohorts with the same scenes have the same folds in the same order.
struct FoldPlan {
    std::vector<Stretch> stretches;
    std::vector<Fold> folds;
    /// Poses between the starts of windows.
    int stride = 0;
};

FoldPlan planFolds(const Cohort& cohort, Protocol protocol);

}  // namespace sightline
