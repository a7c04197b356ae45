#pragma once

#include "core/statistics/statistics.h"
#include "learning/evaluation/measures.h"
#include "learning/training/train.h"

// The experiments behind the paper's Figs. 3 to 8, each repeated over seeds.
namespace sightline {

struct ArReproductionSettings {
    int seeds = 10;
    std::int64_t steps = 500'000;
    int episodes = 20;

    SettingList describe();
};

/// One way of training, with a run for each seed.
struct Arm {
    std::string name;
    TrainSettings settings;
    std::vector<TrainResult> runs = {};
    /// Named figures, each over the seeds.
    std::vector<std::pair<std::string, Estimate>> findings = {};
};

/// Four devices with a scenario each: federated, flat, centralised and single-view; the windshield device alone, for as
/// many steps of its own; and federated and alone again with the paper's preset. The last arm, "none", has no runs.
std::vector<Arm> reproduce(const ArReproductionSettings& settings, const Progress& progress);

}  // namespace sightline
