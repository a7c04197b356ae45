#pragma once

#include "core/settings/settings.h"
#include "privacy/attack/defence_trial.h"
#include "privacy/attack/height_inference.h"

namespace sightline {

/// A series of defences that differ in one setting.
struct Experiment {
    std::string name;
    /// The key of that setting. Empty for a single defence.
    std::string varied;
    std::vector<std::pair<double, Defence>> points;
};

/// The paper's re-identification experiments, and `mask` beside them. `base` gives the floors and the seed.
std::vector<Experiment> paperExperiments(const DisturbSettings& base);

struct ReproductionSettings {
    std::vector<std::string> attackers{"forest", "neural"};
    std::filesystem::path heightsFile;
    DisturbSettings base;

    ReproductionSettings() { base.seed = 1; }
    SettingList describe();
};

/// One flat row for each attacker and point, with the adaptive and the oblivious rates.
/// The paper's forest runs both protocols, and the other attackers only the one across recordings.
Json reproduceReidentification(const Dataset& raw, const ReproductionSettings& settings, const Progress& progress);

/// One flat row of height inference for no defence and for each mechanism at its defaults.
Json reproduceHeightInference(const Dataset& raw, const std::map<std::string, double>& heights,
                              const DisturbSettings& base, const Progress& progress);

}  // namespace sightline
