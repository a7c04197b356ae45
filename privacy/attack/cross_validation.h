#pragma once

#include "core/statistics/statistics.h"
#include "privacy/attack/attack_settings.h"
#include "privacy/attack/attacker.h"
#include "privacy/attack/folds.h"

namespace sightline {

/// Shares of right answers, with intervals from resampling people.
struct ProtocolResult {
    /// From one second of motion.
    Estimate window;
    /// From all the windows of a recording, or of its held-out fifth, together.
    Estimate vote;
    /// Of a blind guess among the classes that the attacker knows.
    double chance = 0;
    /// Windows by true class (rows) and named class (columns).
    Eigen::MatrixXi confusion;
    /// Each feature's share, largest first. Empty unless details are asked for and the attacker can say.
    std::vector<std::pair<std::string, double>> importance;
};

/// An attacker that learns from one cohort under one protocol, and is tested on any cohort made like it.
/// Each fold is trained when it is first needed, and kept.
class CrossValidation {
public:
    /// `classOfPerson` is what it must tell; by default, the person. It points into `known`.
    CrossValidation(const Cohort& known, Protocol protocol, AttackSettings settings,
                    std::vector<int> classOfPerson = {});

    /// Nothing if no fold has two classes to learn and one of them to test.
    std::optional<ProtocolResult> test(const Cohort& unknown, const Progress& progress);

private:
    [[nodiscard]] std::vector<WindowFeatures> describe(const FoldPlan& plan, const Progress& progress) const;
    [[nodiscard]] std::vector<bool> classesIn(const Fold& fold) const;
    [[nodiscard]] Classifier train(std::size_t fold, const Progress& progress) const;
    [[nodiscard]] std::vector<std::pair<std::string, double>> rankFeatures() const;

    const Cohort& known_;
    Protocol protocol_;
    AttackSettings settings_;
    const Attacker& attacker_;
    std::vector<int> classOfPerson_;
    int classes_ = 0;
    FoldPlan plan_;
    std::vector<WindowFeatures> features_;
    std::vector<Classifier> classifiers_;
};

}  // namespace sightline
