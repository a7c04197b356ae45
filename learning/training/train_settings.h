#pragma once

#include "learning/federation/learner.h"
#include "learning/reward/reward.h"
#include "learning/scenarios/scenario.h"
#include "learning/training/curves.h"

namespace sightline {

enum class Preset { Quick, Paper };

/// The initialisers are the quick preset.
struct TrainSettings {
    std::vector<std::string> scenarios = {"all"};
    Preset preset = Preset::Quick;
    std::int64_t steps = 10'000'000;
    std::uint64_t seed = 1;
    Views views = Views::All;
    double threatShare = 0.4;
    double variation = 0.3;
    FederationSettings federation;
    RewardSettings reward;
    PpoSettings ppo;

    SettingList describe();
};

/// `Preset::Paper` is the paper's Table II and reward.
TrainSettings presetSettings(Preset preset);

/// The `sightline train` command for these settings, without --out.
std::string trainCommand(TrainSettings settings);

/// The scale that gives a whole run about 120 points.
CurveScale curveScale(const TrainSettings& settings);

/// Refuses settings that contradict each other or would need more than 16 GB.
FederationPlan planTraining(const TrainSettings& settings, const std::vector<Scenario>& scenarios);

}  // namespace sightline
