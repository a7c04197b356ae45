#pragma once

#include "core/figure/figure.h"
#include "core/statistics/statistics.h"
#include "learning/evaluation/evaluate.h"

// A table of policies by scenarios, with intervals over seeds.
namespace sightline {

struct ComparisonSettings {
    ComparisonSettings() { evaluation.episodes = 10; }

    /// Runs that differ only in their seed become one row.
    std::vector<std::string> policies = policyNames();
    /// Each scenario is played on its own, for `episodes` with each seed.
    EvaluateSettings evaluation;
    int seeds = 3;

    SettingList describe();
};

/// The worst frame of one episode.
struct WorstMoment {
    /// As `loadPolicy` takes it.
    std::string policy;
    std::uint64_t seed = 0;
    /// Counted from 0, as are the seconds from its start.
    int episode = 0;
    double seconds = 0;
    double cover = 0;
};

struct ComparisonCell {
    /// In the order of `measureKeys`.
    std::array<Estimate, measureKeys.size()> measures;
    /// The intervals are over a row's training seeds if it has several, and otherwise over the episodes' seeds.
    bool overTrainingSeeds = false;
    int seeds = 0;
    /// The mean over all episodes, frame by frame.
    std::vector<double> coverOverTime;
    /// Worst first.
    std::vector<WorstMoment> worst;

    [[nodiscard]] const Estimate& of(double Measures::*measure) const;
};

struct Comparison {
    ComparisonSettings settings;
    std::vector<std::string> policies;
    std::vector<std::string> scenarios;
    /// By policy, then by scenario.
    std::vector<std::vector<ComparisonCell>> cells;
};

/// `settings.evaluation.scenarios` is not read.
Comparison comparePolicies(const ComparisonSettings& settings, const std::vector<Scenario>& scenarios,
                           const Progress& progress = {});

/// A row for each policy, scenario and measure.
CsvWriter tableOf(const Comparison& comparison);

Figure coverOverTimeFigure(const Comparison& comparison, std::size_t scenario);

}  // namespace sightline
