// Finds the defaults in learning/policies/baselines.h. Each baseline is tuned for the reward that the learner is
// trained on, over episodes of all four scenarios from a seed that no reported result uses.
#include <fmt/format.h>

#include "core/process/parallel.h"
#include "learning/evaluation/evaluate.h"
#include "learning/policies/baselines.h"
#include "learning/reward/reward.h"
#include "tests/benchmarks/benchmark.h"

namespace sightline {
namespace {

constexpr std::uint64_t tuningSeed = 777;

double meanTuningReward(const OutputPolicy& policy, const std::vector<Episode>& episodes) {
    const int placementTicks = static_cast<int>(std::lround(PlaybackOptions().placementSeconds / tickSeconds));
    double sum = 0;
    double steps = 0;
    std::vector<Decision> steering;
    for (const Episode& episode : episodes) {
        Stage stage = stageAt(episode.scene, 0);
        for (int tick = 1 - placementTicks; tick < episode.ticks; ++tick) {
            policy(stage, steering);
            advance(stage, episode.scene, std::max(tick, 0) * tickSeconds, steering, tickSeconds);
            for (std::size_t index = 0; tick >= 0 && index < stage.holograms.size(); ++index, ++steps) {
                for (const float term : rewardTerms(stage, index, Views::All, {})) sum += term;
            }
        }
    }
    return sum / steps;
}

/// From rays, as it is reported. The extra 0.015 allows for having few episodes.
bool keepsEnough(const OutputPolicy& policy) {
    return std::ranges::all_of(scenarioNames(), [&](const std::string& scenario) {
        EvaluateSettings settings;
        settings.scenarios = {scenario};
        settings.episodes = 8;
        settings.seed = tuningSeed;
        settings.guard = false;
        return combine(evaluate({policy}, settings).front()).kept >= 0.915;
    });
}

template <typename Tuning>
struct Knob {
    const char* name;
    double Tuning::*value;
    double highest;
};

/// An evolution strategy on the logarithms of the values, starting from the present defaults.
template <typename Tuning>
void tuneBaseline(const std::string& name, OutputPolicy (*make)(const Tuning&), const std::vector<Knob<Tuning>>& knobs,
                  int episodeCount, int generations) {
    constexpr int children = 10;
    constexpr int parents = 2;
    EvaluateSettings settings;
    settings.seed = tuningSeed;
    const std::vector<Scenario> scenarios = loadScenarios(settings.scenarios, 0);
    std::vector<Episode> episodes(episodeCount);
    for (int index = 0; index < episodeCount; ++index) episodes[index] = evaluationEpisode(scenarios, settings, index);

    Random random(tuningSeed);
    Tuning centre;
    std::pair best{meanTuningReward(make(centre), episodes), centre};
    benchmark::report(name + ": reward at its defaults", best.first, "");
    if (!keepsEnough(make(centre))) best.first = -std::numeric_limits<double>::infinity();
    for (int generation = 0; generation < generations; ++generation) {
        const double spread = 0.5 * std::pow(0.2, static_cast<double>(generation) / generations);
        std::vector<std::pair<double, Tuning>> trials(children, {0, centre});
        for (int child = 1; child < children; ++child) {
            for (const auto& knob : knobs) {
                double& value = trials[child].second.*knob.value;
                value = std::min(value * std::exp(spread * random.normal()), knob.highest);
            }
        }
        parallelFor(children,
                    [&](int child) { trials[child].first = meanTuningReward(make(trials[child].second), episodes); });
        std::ranges::sort(trials, std::greater(), &std::pair<double, Tuning>::first);
        // Rays are dear, so only as many of the best are checked as it takes to find the parents.
        int feasible = 0;
        for (auto trial = trials.begin(); trial != trials.end() && feasible < parents; ++trial) {
            if (keepsEnough(make(trial->second))) std::swap(*trial, trials[feasible++]);
        }
        if (feasible == 0) continue;
        if (trials.front().first > best.first) best = trials.front();
        for (const auto& knob : knobs) {
            double product = 1;
            for (int parent = 0; parent < feasible; ++parent) product *= trials[parent].second.*knob.value;
            centre.*knob.value = std::pow(product, 1.0 / feasible);
        }
    }
    benchmark::report(name + ": best reward found", best.first, "");
    for (const auto& knob : knobs)
        benchmark::report(fmt::format("{}: {}", name, knob.name), best.second.*knob.value, "");
}

}  // namespace

SIGHTLINE_BENCHMARK(baselineTuning) {
    tuneBaseline<RulesTuning>("rules", rulesPolicy,
                              {{"margin", &RulesTuning::margin, 20},
                               {"stickiness", &RulesTuning::stickiness, 20},
                               {"escapeGain", &RulesTuning::escapeGain, 2},
                               {"returnGain", &RulesTuning::returnGain, 1},
                               {"agility", &RulesTuning::agility, 1},
                               {"fade", &RulesTuning::fade, 1},
                               {"courtesy", &RulesTuning::courtesy, 35}},
                              48, 14);
    tuneBaseline<ForceTuning>("force", forcePolicy,
                              {{"spring", &ForceTuning::spring, 20},
                               {"repulsion", &ForceTuning::repulsion, 1e6},
                               {"softening", &ForceTuning::softening, 100},
                               {"range", &ForceTuning::range, 60},
                               {"otherRepulsion", &ForceTuning::otherRepulsion, 1e6},
                               {"edgeRepulsion", &ForceTuning::edgeRepulsion, 20},
                               {"damping", &ForceTuning::damping, 1}},
                              48, 20);
    tuneBaseline<SearchTuning>("search", searchPolicy,
                               {{"margin", &SearchTuning::margin, 20},
                                {"lookaheadSeconds", &SearchTuning::lookaheadSeconds, 3},
                                {"displacement", &SearchTuning::displacement, 10},
                                {"travel", &SearchTuning::travel, 10},
                                {"crowding", &SearchTuning::crowding, 10},
                                {"gain", &SearchTuning::gain, 2},
                                {"agility", &SearchTuning::agility, 1},
                                {"fade", &SearchTuning::fade, 1}},
                               16, 8);
}

}  // namespace sightline
