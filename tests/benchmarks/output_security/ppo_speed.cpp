// PPO alone, on the tasks and settings that stable_baselines_peer.py gives to Stable-Baselines3.
#include <fmt/format.h>

#include <ctime>

#include "core/base/stopwatch.h"
#include "core/process/parallel.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/learning/ppo/pendulum.h"
#include "tests/learning/ppo/samples.h"

namespace sightline {
namespace {

/// Costs next to nothing, so that only the learner is timed.
class FreeTask final : public Environment {
public:
    static constexpr TaskShape shape = {64, 8, 1};

    void reset(std::uint64_t seed) override { random_ = Random(seed); }
    [[nodiscard]] int agents() const override { return 1; }
    [[nodiscard]] bool outOfTime() const override { return false; }
    void observe(std::span<float> observations) override {
        for (float& value : observations) value = static_cast<float>(random_.uniform(-1, 1));
    }
    void step(std::span<const float> actions, std::span<float> reward) override {
        reward[0] = -actions[0] * actions[0];
    }

private:
    Random random_;
};

constexpr PpoSettings tableTwo = {.hiddenUnits = 128,
                                  .hiddenLayers = 3,
                                  .bufferSize = 100,
                                  .batchSize = 10,
                                  .epochs = 3,
                                  .environments = 1,
                                  .learningRate = 3e-4,
                                  .discount = 0.99,
                                  .gaeLambda = 0.99,
                                  .entropyWeight = 5e-4,
                                  .initialNoise = 1,
                                  .anneal = false};

PpoSettings largeBatches() {
    PpoSettings settings = tableTwo;
    settings.bufferSize = 2048;
    settings.batchSize = 256;
    settings.environments = 16;
    return settings;
}

FederationPlan freePlan(const PpoSettings& settings, std::int64_t steps) {
    return {FreeTask::shape, {[] { return std::make_unique<FreeTask>(); }}, settings, {}, steps};
}

/// The network and settings of RLtools' own example of PPO.
FederationPlan rlToolsPlan(std::uint64_t seed = 1) {
    FederationPlan plan = test::pendulumPlan(seed);
    plan.ppo.bufferSize = 4096;
    plan.ppo.batchSize = 256;
    plan.ppo.epochs = 2;
    plan.ppo.environments = 4;
    plan.ppo.initialNoise = 2;
    plan.steps = 300'000;
    return plan;
}

/// With as many devices as threads, since a device uses one.
void reportStepsPerSecond(const std::string& name, FederationPlan plan, int threads) {
    setThreadLimit(threads);
    plan.federation = {.topology = Topology::Flat, .devices = threads, .cloudPeriod = 1};
    plan.steps *= threads;
    Federation federation(plan);
    federation.playRound({});
    const std::size_t warmUp = federation.history().size();
    const Stopwatch stopwatch;
    const std::clock_t start = std::clock();
    while (!federation.finished()) federation.playRound({});
    const auto steps = static_cast<double>((federation.history().size() - warmUp) * plan.ppo.bufferSize);
    // Processor time leaves out other programs' turns on the core, but would hide threads waiting for each other.
    const double seconds =
        threads == 1 ? static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC : stopwatch.seconds();
    benchmark::report(fmt::format("{}, {} thread(s)", name, threads), steps / seconds, "steps/s");
}

}  // namespace

SIGHTLINE_BENCHMARK(ppoSpeed) {
    for (const int threads : {1, 2}) {
        reportStepsPerSecond("Table II: 3 x 128, buffer 100, batch 10", freePlan(tableTwo, 20'000), threads);
        reportStepsPerSecond("3 x 128, buffer 2048, batch 256", freePlan(largeBatches(), 50'000), threads);
        reportStepsPerSecond("RLtools' pendulum: 2 x 64, buffer 4096, batch 256", rlToolsPlan(), threads);
    }
}

/// Short enough to take turns with RLtools' own program, which trains three times too.
SIGHTLINE_BENCHMARK(ppoAgainstRlTools) {
    for (int seed = 1; seed <= 3; ++seed) reportStepsPerSecond(fmt::format("seed {}", seed), rlToolsPlan(seed), 1);
}

SIGHTLINE_BENCHMARK(ppoInstructionSets) {
    test::onEveryInstructionSet(
        [] { reportStepsPerSecond(hwy::TargetName(hwy::SupportedTargets()), rlToolsPlan(), 1); });
}

SIGHTLINE_BENCHMARK(autogradSpeed) {
    const auto report = [](const std::string& name, FederationPlan plan) {
        plan.ppo.learner = PpoLearner::Autograd;
        reportStepsPerSecond(name, plan, 1);
    };
    report("Table II", freePlan(tableTwo, 3000));
    report("batch 256", freePlan(largeBatches(), 30'000));
    report("RLtools' pendulum", rlToolsPlan());
    PpoSettings recurrent = largeBatches();
    recurrent.memory = 32;
    report("batch 256, memory 32", freePlan(recurrent, 15'000));
}

SIGHTLINE_BENCHMARK(pendulum) {
    for (int seed = 1; seed <= 5; ++seed) {
        const FederationPlan plan = test::pendulumPlan(seed);
        benchmark::report(fmt::format("return after {} steps, seed {}", plan.steps, seed),
                          test::pendulumReturn(plan, test::trainedModel(plan)), "");
    }
}

}  // namespace sightline
