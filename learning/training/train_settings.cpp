#include "learning/training/train_settings.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "learning/training/ar_environment.h"

namespace sightline {
namespace {

constexpr double maxGigabytes = 16;

/// Models, optimisers, late updates, episodes, a few buffers, the history, and the copies that a checkpoint makes.
double gigabytesNeeded(const TrainSettings& settings) {
    const FederationSettings& federation = settings.federation;
    const PpoSettings& ppo = settings.ppo;
    const double models =
        8.0 * federation.devices + 3.0 * federation.lagging * federation.lag + 3.0 * federation.fogNodes;
    const double buffers = federation.topology == Topology::Centralised ? federation.devices : 2;
    const double records = static_cast<double>(settings.steps) / ppo.bufferSize / federation.fogPeriod;
    return (4 * models * static_cast<double>(ActorCritic(arTaskShape, ppo).size) +
            3e4 * federation.devices * ppo.environments + 8 * buffers * ppo.bufferSize * observationSize +
            600 * records) /
           1e9;
}

}  // namespace

SettingList TrainSettings::describe() {
    return SettingList{
               scenarioSetting(&scenarios, "The devices take them in turn."),
               Setting("preset", enumTarget(&preset), "Preset", "Sets the defaults of the other settings.")
                   .oneOf({"quick", "paper"}),
               Setting("steps", &steps, "Steps", "Decisions for one hologram, over all devices.").between(1, 1e11),
               Setting("seed", &seed, "Seed", "The same seed gives the same policy."),
               Setting("views", enumTarget(&views), "Views",
                       "Heed every user's view, or only that of each hologram's own user.")
                   .oneOf({"multi", "single"})} +
           federation.describe() + reward.describe() +
           SettingList{Setting("threat_share", &threatShare, "Threats",
                               "The share of episodes that get each of the three threats.")
                           .between(0, 1)
                           .advanced(),
                       variationSetting(&variation)} +
           ppo.describe();
}

TrainSettings presetSettings(Preset preset) {
    TrainSettings settings;
    settings.preset = preset;
    if (preset == Preset::Paper) {
        settings.steps = 500'000;
        settings.reward.kind = RewardKind::Paper;
        settings.federation.devices = 4;
        // Table II gives the first five. It matches the ML-Agents tutorial, from which the rest are taken.
        settings.ppo.hiddenUnits = 128;
        settings.ppo.hiddenLayers = 3;
        settings.ppo.bufferSize = 100;
        settings.ppo.batchSize = 10;
        settings.ppo.learningRate = 3e-4;
        settings.ppo.epochs = 3;
        settings.ppo.environments = 1;
        settings.ppo.discount = 0.99;
        settings.ppo.gaeLambda = 0.99;
        settings.ppo.entropyWeight = 5e-4;
    }
    return settings;
}

std::string trainCommand(TrainSettings settings) {
    TrainSettings defaults = presetSettings(settings.preset);
    defaults.preset = Preset::Quick;
    return commandLineFor("train", settings.describe(), defaults.describe());
}

CurveScale curveScale(const TrainSettings& settings) {
    const double perExchange = static_cast<double>(settings.ppo.bufferSize) * settings.federation.fogPeriod;
    const double exchanges = static_cast<double>(settings.steps) / perExchange / devicesInUse(settings.federation);
    return {perExchange, static_cast<int>(std::ceil(exchanges / 120))};
}

FederationPlan planTraining(const TrainSettings& settings, const std::vector<Scenario>& scenarios) {
    if (settings.ppo.batchSize > settings.ppo.bufferSize) {
        throw InputError(fmt::format("a batch of {} does not fit in a buffer of {}", settings.ppo.batchSize,
                                     settings.ppo.bufferSize));
    }
    if (const double gigabytes = gigabytesNeeded(settings); gigabytes > maxGigabytes) {
        throw InputError(
            fmt::format("this run would need about {:.0f} GB, and the limit is {} GB: use fewer devices or steps, "
                        "or a smaller network",
                        gigabytes, maxGigabytes));
    }
    FederationPlan plan{arTaskShape, {}, settings.ppo, settings.federation, settings.steps, settings.seed};
    for (const Scenario& scenario : scenarios) {
        plan.environments.push_back(arEnvironment(scenario, settings.reward, settings.views, settings.threatShare));
    }
    return plan;
}

}  // namespace sightline
