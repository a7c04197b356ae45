// PPO alone, on the tasks and settings that stable_baselines_peer.py gives to Stable-Baselines3.
#include <fmt/format.h>

#include "core/base/stopwatch.h"
#include "core/process/parallel.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/learning/ppo/pendulum.h"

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

/// With as many devices as threads, since a device uses one.
void reportStepsPerSecond(const std::string& name, FederationPlan plan, int threads) {
    setThreadLimit(threads);
    plan.federation = {.topology = Topology::Flat, .devices = threads, .cloudPeriod = 1};
    plan.steps *= threads;
    Federation federation(plan);
    federation.playRound({});
    const std::size_t warmUp = federation.history().size();
    const Stopwatch stopwatch;
    while (!federation.finished()) federation.playRound({});
    const auto steps = static_cast<double>((federation.history().size() - warmUp) * plan.ppo.bufferSize);
    benchmark::report(fmt::format("{}, {} thread(s)", name, threads), steps / stopwatch.seconds(), "steps/s");
}

}  // namespace

SIGHTLINE_BENCHMARK(ppoSpeed) {
    const PpoSettings tableTwo = {128, 3, 100, 10, 3, 1, 3e-4, 0.99, 0.99, 0.2, 5e-4, 1, false};
    PpoSettings large = tableTwo;
    large.bufferSize = 2048;
    large.batchSize = 256;
    large.environments = 16;
    FederationPlan rlTools = test::pendulumPlan(1);
    rlTools.ppo = {64, 2, 4096, 256, 2, 4, 1e-3, 0.9, 0.95, 0.2, 0, 2, false};
    rlTools.steps = 300'000;
    const std::vector<EnvironmentFactory> free = {[] { return std::make_unique<FreeTask>(); }};
    for (const int threads : {1, 2}) {
        reportStepsPerSecond("Table II: 3 x 128, buffer 100, batch 10", {FreeTask::shape, free, tableTwo, {}, 20'000},
                             threads);
        reportStepsPerSecond("3 x 128, buffer 2048, batch 256", {FreeTask::shape, free, large, {}, 50'000}, threads);
        reportStepsPerSecond("RLtools' pendulum: 2 x 64, buffer 4096, batch 256", rlTools, threads);
    }
}

SIGHTLINE_BENCHMARK(pendulum) {
    for (int seed = 1; seed <= 5; ++seed) {
        const FederationPlan plan = test::pendulumPlan(seed);
        benchmark::report(fmt::format("return after {} steps, seed {}", plan.steps, seed),
                          test::pendulumReturn(plan, test::trainedModel(plan)), "");
    }
}

}  // namespace sightline
