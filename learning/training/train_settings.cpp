#include "learning/training/train_settings.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "learning/evaluation/evaluate.h"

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
    return (4 * models * static_cast<double>(ActorCritic(arTaskShape(settings.perception), ppo).size) +
            3e4 * federation.devices * ppo.environments + 8 * buffers * ppo.bufferSize * waryObservationSize +
            600 * records) /
           1e9;
}

std::vector<std::string> inputGroupNames() {
    std::vector<std::string> names;
    std::ranges::transform(inputGroups(), std::back_inserter(names), &InputGroup::name);
    return names;
}

std::vector<InputGroup> withheldGroups(const TrainSettings& settings) {
    std::vector<InputGroup> groups;
    std::ranges::copy_if(inputGroups(), std::back_inserter(groups), [&](const InputGroup& group) {
        return group.first < arTaskShape(settings.perception).observations &&
               std::ranges::count(settings.withheldInputs, group.name) > 0;
    });
    return groups;
}

/// Measures a model by rays, on the first episodes that `evaluate` plays. No device ever trains on those.
Examiner heldOutExaminer(const TrainSettings& settings, const std::vector<Scenario>& trainedOn) {
    constexpr int measuredEvery = 5;
    EvaluateSettings exam;
    exam.episodes = settings.heldOutEpisodes;
    exam.guard = false;
    if (settings.perception != TrainingPerception::Perfect) {
        const bool recorded = settings.perception == TrainingPerception::Recorded;
        exam.perception = {recorded ? PerceptionKind::Recorded : PerceptionKind::Typical, settings.latency};
    }
    return
        [settings, exam,
         scenarios = settings.heldOutScenarios.empty() ? trainedOn
                                                       : loadScenarios(settings.heldOutScenarios, settings.variation)](
            const std::vector<float>& model, const Progress& progress) -> HeldOutScore {
            const LearnedPolicy policy = policyOfModel(settings, model);
            if (mayOverflow(policy)) return {};
            const Measures measures =
                combine(evaluateOn(scenarios, {asOutputPolicy(policy)}, exam, progress, measuredEvery).front());
            return {static_cast<float>(measures.cover), static_cast<float>(measures.kept)};
        };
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
                   .oneOf({"multi", "single"}),
               Setting("perception", enumTarget(&perception), "Perception",
                       "What the policy knows. Mixed is typical in two episodes of three, and otherwise perfect.")
                   .oneOf({"perfect", "typical", "recorded", "mixed"}),
               Setting("latency", &latency, "Latency", "How late imperfect detections come. By default 0.1 to 0.3.")
                   .in("s")
                   .between(0, 5)
                   .advanced(),
               Setting(
                   "slice", &slice, "Slice",
                   "Each device only ever meets this many scenes, through one sensor. With 0 there is no end of them.")
                   .between(0, 1'000'000)} +
           federation.describe() + reward.describe() +
           SettingList{Setting("threat_share", &threatShare, "Threats",
                               "The share of episodes that get each of the three threats.")
                           .between(0, 1)
                           .advanced(),
                       variationSetting(&variation),
                       Setting("held_out", &heldOutEpisodes, "Held-out episodes",
                               "Cover is measured on this many unseen ones as training goes.")
                           .between(0, 1000)
                           .advanced(),
                       Setting("held_out_scenario", &heldOutScenarios, "Held-out scenarios",
                               "Where they come from. By default, all of the run's scenarios.")
                           .advanced(),
                       Setting("without_inputs", &withheldInputs, "Without inputs",
                               "Groups of inputs that the network does not get, to see what they are worth.")
                           .oneOf(inputGroupNames())
                           .advanced()} +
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

std::string commandWithoutSeed(TrainSettings settings) {
    settings.seed = 0;
    return trainCommand(settings);
}

LearnedPolicy policyOfModel(const TrainSettings& settings, const std::vector<float>& model) {
    LearnedPolicy policy{ActorCritic(arTaskShape(settings.perception), settings.ppo).actor, {}, settings.views, {}};
    policy.parameters.assign(model.data(), model.data() + policy.shape.parameterCount());
    // The weights of inputs that were always 0 are still random. At 0 the policy needs no list of what it lacks.
    for (const Layer& first : {layersOf(policy.shape).front(), gruOf(policy.shape).fromInputs}) {
        for (const InputGroup& group : withheldGroups(settings)) {
            std::fill_n(&policy.parameters[first.weights + std::size_t(group.first) * first.outputs],
                        group.count * first.outputs, 0.0F);
        }
    }
    return policy;
}

double bytesPerUpdate(const TrainSettings& settings) {
    return static_cast<double>(sizeof(float) * ActorCritic(arTaskShape(settings.perception), settings.ppo).size);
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
    if (settings.federation.noiseMultiplier > 0 && settings.federation.clipNorm == 0) {
        throw InputError("--update-noise needs --clip-norm: without a bound on an update, no noise hides it");
    }
    if (const double gigabytes = gigabytesNeeded(settings); gigabytes > maxGigabytes) {
        throw InputError(
            fmt::format("this run would need about {:.0f} GB, and the limit is {} GB: use fewer devices or steps, "
                        "or a smaller network",
                        gigabytes, maxGigabytes));
    }
    FederationPlan plan{
        arTaskShape(settings.perception), {}, settings.ppo, settings.federation, settings.steps, settings.seed};
    const std::size_t tasks = settings.slice > 0 ? settings.federation.devices : scenarios.size();
    for (std::size_t index = 0; index < tasks; ++index) {
        plan.environments.push_back(
            arEnvironment({scenarios[index % scenarios.size()], settings.reward, settings.views, settings.threatShare,
                           settings.perception, settings.latency, withheldGroups(settings), settings.slice,
                           Random(settings.seed, index + 1).bits()}));
    }
    if (settings.heldOutEpisodes > 0) plan.examine = heldOutExaminer(settings, scenarios);
    return plan;
}

}  // namespace sightline
