#pragma once

#include "core/base/progress.h"
#include "study/analysis/simulation.h"

namespace sightline::study {

struct PowerSettings {
    /// What is assumed to be true, and how many participants are planned.
    SimulationSettings assumed;
    double target = 0.8;

    /// Of a study of `method`, or of any.
    SettingList describe(std::optional<Method> method = {});
};

/// Scores that fall evenly over a range of 1, the first condition's being the highest; in a hazard study, the lowest.
std::vector<double> usualScores(const Design& design);

struct PowerPoint {
    int participants = 0;
    /// The shares of studies that find at least one, and all, of the planted differences in their right direction.
    double any = 0;
    double all = 0;
};

struct Power {
    std::vector<PowerPoint> curve;
    /// For the participants that are planned.
    PowerPoint planned;
    /// The fewest participants from which the curve stays at the target.
    std::optional<int> neededForAny;
    std::optional<int> neededForAll;
    /// What a study must do to succeed, as a sentence.
    std::string success;
};

/// Draws studies from a pool of simulated participants, and gives each the analysis's own test. A staircase has no
/// test, and succeeds if the threshold's interval is within `thresholdPrecision` times its value.
Power estimatePower(const Design& design, PowerSettings settings, const Progress& progress = {});

inline constexpr double thresholdPrecision = 1.25;

}  // namespace sightline::study
