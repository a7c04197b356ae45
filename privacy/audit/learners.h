#pragma once

#include <string>

#include "privacy/attack/classifier.h"

namespace sightline {

/// Windows of known people, with no NaN. Every person from 0 to `people` − 1 has some.
struct Examples {
    WindowTable windows;
    /// For each recording, the row that follows its last window, and whose it is.
    std::vector<int> ends;
    std::vector<int> owners;
    int people = 0;
    std::uint64_t seed = 0;
    /// Throws once the job is cancelled.
    std::function<void()> checkCancelled = [] {};

    /// Each window's person.
    [[nodiscard]] std::vector<int> labels() const;
};

/// Gives each window a score for each person. A recording's score is the mean of its windows'.
using Scorer = std::function<WindowTable(const WindowTable& windows)>;

struct AuditLearner {
    std::string name;
    std::function<Scorer(const Examples& examples)> learn;
};

/// Linear discriminants between windows.
Scorer learnDiscriminants(const Examples& examples);

/// The same between whole recordings. It trusts what is steady from one recording to the next, and so sees past a
/// decoy that is steady only within one.
Scorer learnRecordingDiscriminants(const Examples& examples);

/// Cosines in a linear embedding. Each person is scored in one that was learned from other people only.
Scorer learnEmbedding(const Examples& examples);

/// Geurts, Ernst and Wehenkel's extremely randomised trees.
Scorer learnTrees(const Examples& examples);

}  // namespace sightline
