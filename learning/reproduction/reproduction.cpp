#include "learning/reproduction/reproduction.h"

#include <atomic>

#include "core/process/parallel.h"
#include "learning/evaluation/evaluate.h"

namespace sightline {
namespace {

constexpr int reproductionDevices = 4;

std::vector<Arm> armsFor(std::int64_t steps) {
    const auto arm = [&](const char* name, Preset preset, Topology topology, Views views = Views::All) {
        TrainSettings settings = presetSettings(preset);
        settings.federation.devices = reproductionDevices;
        settings.federation.topology = topology;
        settings.views = views;
        settings.heldOutEpisodes = 0;
        settings.steps = std::max<std::int64_t>(steps * devicesInUse(settings.federation) / reproductionDevices, 1);
        return Arm{name, settings};
    };
    return {arm("federated", Preset::Quick, Topology::Hierarchical),
            arm("alone", Preset::Quick, Topology::Alone),
            arm("flat", Preset::Quick, Topology::Flat),
            arm("centralised", Preset::Quick, Topology::Centralised),
            arm("single-view", Preset::Quick, Topology::Hierarchical, Views::HomeOnly),
            arm("paper federated", Preset::Paper, Topology::Hierarchical),
            arm("paper alone", Preset::Paper, Topology::Alone)};
}

/// The level of a run's value loss over its last quarter, on the windshield device that every federated or lone arm
/// has, and how much it varies there.
std::pair<double, double> lateLoss(const TrainResult& run, const CurveScale& scale) {
    const std::vector<double> all = curveOf(run.history, &ExchangeRecord::valueLoss, scale, 0).values;
    const auto late = Eigen::ArrayXd::Map(all.data(), std::ssize(all)).tail((std::ssize(all) + 3) / 4);
    return {late.mean(), std::sqrt((late - late.mean()).square().mean())};
}

/// The steps per device after which the reward has made nine tenths of its whole gain, in a mean of five points.
double stepsToSettle(const TrainResult& run, CurveScale scale) {
    scale.exchangesPerPoint *= 5;
    const Curve curve = curveOf(run.history, &ExchangeRecord::reward, scale);
    const double level = curve.values.back() - 0.1 * std::abs(curve.values.back() - curve.values.front());
    return curve
        .steps[std::ranges::find_if(curve.values, [&](double value) { return value >= level; }) - curve.values.begin()];
}

void addTrainingFindings(Arm& arm) {
    std::array<std::vector<double>, 4> values;
    const CurveScale scale = curveScale(arm.settings);
    for (const TrainResult& run : arm.runs) {
        const auto [level, variation] = lateLoss(run, scale);
        values[0].push_back(level);
        values[1].push_back(variation);
        const TrainSummary summary = summarise(run.history);
        values[2].push_back(summary.rewardLast - summary.rewardFirst);
        values[3].push_back(stepsToSettle(run, scale));
    }
    const std::array names = {"late value loss", "late value loss spread", "reward gain", "steps per device to settle"};
    for (std::size_t index = 0; index < names.size(); ++index)
        arm.findings.emplace_back(names[index], bootstrapMean(values[index]));
}

void addMeasuredFindings(Arm& arm, int episodes, const Progress& progress) {
    std::vector<OutputPolicy> policies;
    policies.reserve(arm.runs.size());
    for (const TrainResult& run : arm.runs) policies.push_back(asOutputPolicy(run.policy));
    if (policies.empty()) policies.push_back(loadPolicy("none"));
    const std::array<std::string, 3> scenarios = {"windshield", "navigation", "community-art"};
    for (std::size_t index = 0; index < scenarios.size(); ++index) {
        EvaluateSettings settings;
        settings.scenarios = {scenarios[index]};
        settings.episodes = episodes;
        settings.guard = false;
        const double start = static_cast<double>(index) / scenarios.size();
        std::vector<double> cover;
        std::vector<double> kept;
        for (const auto& measures :
             evaluate(policies, settings, progress.part(start, start + 1.0 / scenarios.size()))) {
            const Measures all = combine(measures);
            cover.push_back(all.coverWorstUser);
            kept.push_back(all.kept);
        }
        arm.findings.emplace_back(scenarios[index] + " cover_worst_user", bootstrapMean(cover));
        arm.findings.emplace_back(scenarios[index] + " kept", bootstrapMean(kept));
    }
}

}  // namespace

SettingList ArReproductionSettings::describe() {
    return {Setting("seeds", &seeds, "Seeds", "Runs of each way of training.").between(1, 100),
            Setting("steps", &steps, "Steps", "Of one run, over its four devices.").between(1, 1e8),
            Setting("episodes", &episodes, "Episodes", "Of each scenario that a policy is measured on.")
                .between(1, 10'000)};
}

std::vector<Arm> reproduce(const ArReproductionSettings& settings, const Progress& progress) {
    std::vector<Arm> arms = armsFor(settings.steps);
    for (Arm& arm : arms) arm.runs.resize(settings.seeds);
    const int runs = static_cast<int>(arms.size()) * settings.seeds;
    std::atomic<int> done = 0;
    parallelFor(runs, [&](int index) {
        Arm& arm = arms[index % arms.size()];
        TrainSettings run = arm.settings;
        run.seed = index / arms.size() + 1;
        const double share = 0.9 * done / runs;
        arm.runs[run.seed - 1] = train(run, {}, progress.part(share, share));
        ++done;
    });

    arms.push_back({"none", {}});
    const double shareOfArm = 0.1 / static_cast<double>(arms.size());
    double start = 0.9;
    for (Arm& arm : arms) {
        addMeasuredFindings(arm, settings.episodes, progress.part(start, start + shareOfArm));
        if (!arm.runs.empty()) addTrainingFindings(arm);
        start += shareOfArm;
    }
    return arms;
}

}  // namespace sightline
