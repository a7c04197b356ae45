// Prints learning/policies/baseline_tunings.cpp. Every baseline gets the same search, from its present values, for the
// reward that the learner is trained on, over synthetic episodes from a seed that no reported result uses.
#include <fmt/ranges.h>

#include <bit>

#include "core/process/parallel.h"
#include "learning/evaluation/evaluate.h"
#include "learning/policies/baselines.h"
#include "learning/reward/reward.h"
#include "tests/benchmarks/benchmark.h"

namespace sightline {
namespace {

constexpr std::uint64_t tuningSeed = 777;

constexpr int tuningGenerations = 16;
constexpr int tuningChildren = 12;
constexpr int tuningParents = 3;

struct TuningTask {
    EvaluateSettings settings;
    std::vector<Episode> episodes;
};

/// For imperfect perception it is the traffic scenario alone, which favours the baselines on real drives.
TuningTask tuningTask(PerceptionKind kind) {
    TuningTask task;
    task.settings.scenarios = kind == PerceptionKind::Perfect ? scenarioNames() : std::vector<std::string>{"traffic"};
    task.settings.seed = tuningSeed;
    task.settings.perception.kind = kind;
    const std::vector<Scenario> scenarios = loadScenarios(task.settings.scenarios, 0);
    for (int index = 0; index < (kind == PerceptionKind::Perfect ? 14 : 40); ++index)
        task.episodes.push_back(evaluationEpisode(scenarios, task.settings, index));
    return task;
}

double meanTuningReward(const OutputPolicy& policy, const TuningTask& task) {
    const int placementTicks = static_cast<int>(std::lround(task.settings.placementSeconds / tickSeconds));
    double sum = 0;
    double steps = 0;
    std::vector<Decision> steering;
    for (const Episode& episode : task.episodes) {
        Stage stage = stageAt(episode.scene, 0, playbackOptions(task.settings, episode).perception);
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

/// An evolution strategy on the logarithms of the values. `highest` bounds each member after those of Caution.
template <typename Tuning>
std::string tuneBaseline(OutputPolicy (*make)(const Tuning&), const Tuning& start, std::vector<double> highest,
                         const TuningTask& task) {
    using Values = std::array<double, sizeof(Tuning) / sizeof(double)>;
    const std::array cautionHighest = {3.0, 20.0, 0.4, 40.0};
    highest.insert(highest.begin(), cautionHighest.begin(), cautionHighest.end());
    const auto rewardOf = [&](const Values& values) {
        return meanTuningReward(make(std::bit_cast<Tuning>(values)), task);
    };

    Random random(tuningSeed);
    auto centre = std::bit_cast<Values>(start);
    std::pair best{rewardOf(centre), centre};
    for (int generation = 0; generation < tuningGenerations; ++generation) {
        const double spread = 0.6 * std::pow(0.2, static_cast<double>(generation) / tuningGenerations);
        std::vector<std::pair<double, Values>> trials(tuningChildren, {0, centre});
        for (int child = 1; child < tuningChildren; ++child) {
            for (std::size_t i = 0; i < centre.size(); ++i)
                trials[child].second[i] = std::min(centre[i] * std::exp(spread * random.normal()), highest.at(i));
        }
        parallelFor(tuningChildren, [&](int child) { trials[child].first = rewardOf(trials[child].second); });
        std::ranges::sort(trials, std::greater());
        best = std::max(best, trials.front());
        for (std::size_t i = 0; i < centre.size(); ++i) {
            double product = 1;
            for (int parent = 0; parent < tuningParents; ++parent) product *= trials[parent].second[i];
            centre[i] = std::pow(product, 1.0 / tuningParents);
        }
    }
    fmt::print(stderr, "reward {:.3f}, from {:.3f}\n", best.first, rewardOf(std::bit_cast<Values>(start)));
    const std::span values(best.second);
    return fmt::format("{{{{{:.3g}}}, {:.3g}}}", fmt::join(values.first(cautionHighest.size()), ", "),
                       fmt::join(values.subspan(cautionHighest.size()), ", "));
}

}  // namespace

SIGHTLINE_BENCHMARK(baselineTuning) {
    const TuningTask perfect = tuningTask(PerceptionKind::Perfect);
    const TuningTask typical = tuningTask(PerceptionKind::Typical);
    const auto tune = [&](const char* name, auto make, const auto& tunings, const std::vector<double>& highest) {
        const std::string first = tuneBaseline(make, tunings.perfect, highest, perfect);
        fmt::print("{}Tunings = {{{}, {}}};\n", name, first, tuneBaseline(make, tunings.imperfect, highest, typical));
    };
    tune("rules", rulesPolicy, rulesTunings, {20, 2, 1, 1, 1, 35});
    tune("force", forcePolicy, forceTunings, {20, 1e6, 100, 60, 1e6, 20, 1});
    tune("search", searchPolicy, searchTunings, {3, 10, 10, 10, 2, 1, 1});
    tune("greedy", greedyPolicy, greedyTunings, {20, 10, 10, 10, 10, 10, 2, 1, 1});
}

}  // namespace sightline
