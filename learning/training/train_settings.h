#pragma once

#include "learning/federation/learner.h"
#include "learning/policies/learned_policy.h"
#include "learning/reward/reward.h"
#include "learning/scenarios/scenario.h"
#include "learning/training/ar_environment.h"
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
    TrainingPerception perception = TrainingPerception::Perfect;
    std::optional<double> latency;
    std::vector<std::string> withheldInputs;
    int slice = 0;
    int heldOutEpisodes = 8;
    std::vector<std::string> heldOutScenarios;
    FederationSettings federation;
    RewardSettings reward;
    PpoSettings ppo;

    SettingList describe();
};

/// `Preset::Paper` is the paper's Table II and reward.
TrainSettings presetSettings(Preset preset);

/// The `sightline train` command for these settings, without --out.
std::string trainCommand(TrainSettings settings);

/// The same without its seed, which runs of one kind share.
std::string commandWithoutSeed(TrainSettings settings);

/// The actor of one of the run's models.
LearnedPolicy policyOfModel(const TrainSettings& settings, const std::vector<float>& model);

/// What one device uploads in each exchange.
double bytesPerUpdate(const TrainSettings& settings);

/// The scale that gives a whole run about 120 points.
CurveScale curveScale(const TrainSettings& settings);

/// Refuses settings that contradict each other or would need more than 16 GB.
FederationPlan planTraining(const TrainSettings& settings, const std::vector<Scenario>& scenarios);

}  // namespace sightline
