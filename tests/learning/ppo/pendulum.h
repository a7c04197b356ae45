#pragma once

#include <algorithm>

#include "core/arithmetic/random.h"
#include "learning/federation/federation.h"

namespace sightline::test {

/// Pendulum swing-up, with the dynamics, reward and 200-step limit of Gymnasium's Pendulum-v1.
class Pendulum final : public Environment {
public:
    static constexpr TaskShape shape = {3, 1, 1};

    void reset(std::uint64_t seed) override {
        Random random(seed);
        angle_ = random.uniform(-std::numbers::pi, std::numbers::pi);
        speed_ = random.uniform(-1, 1);
        steps_ = 0;
    }
    [[nodiscard]] int agents() const override { return 1; }
    [[nodiscard]] bool outOfTime() const override { return steps_ >= 200; }
    void observe(std::span<float> observations) override {
        std::ranges::copy(std::array{std::cos(angle_), std::sin(angle_), speed_}, observations.begin());
    }
    void step(std::span<const float> actions, std::span<float> reward) override {
        const double torque = std::clamp<double>(actions[0], -2, 2);
        const double tilt = std::remainder(angle_, 2 * std::numbers::pi);
        reward[0] = static_cast<float>(-(tilt * tilt + 0.1 * speed_ * speed_ + 0.001 * torque * torque));
        speed_ = std::clamp(speed_ + (15 * std::sin(angle_) + 3 * torque) * 0.05, -8.0, 8.0);
        angle_ += speed_ * 0.05;
        ++steps_;
    }

private:
    double angle_ = 0;
    double speed_ = 0;
    int steps_ = 0;
};

/// One learner, with the settings that stable_baselines_peer.py uses too.
inline FederationPlan pendulumPlan(std::uint64_t seed) {
    return {Pendulum::shape,
            {[] { return std::make_unique<Pendulum>(); }},
            {.hiddenUnits = 64,
             .hiddenLayers = 2,
             .bufferSize = 2048,
             .batchSize = 128,
             .epochs = 10,
             .environments = 8,
             .learningRate = 1e-3,
             .discount = 0.9,
             .gaeLambda = 0.95,
             .clip = 0.2,
             .entropyWeight = 0,
             .initialNoise = 1,
             .anneal = false},
            {.topology = Topology::Alone, .cloudPeriod = 1},
            102'400,
            seed};
}

inline std::vector<float> trainedModel(const FederationPlan& plan) {
    Federation federation(plan);
    while (!federation.finished()) federation.playRound({});
    return federation.model();
}

/// The mean return of 1000 episodes without exploration noise.
inline double pendulumReturn(const FederationPlan& plan, const std::vector<float>& model) {
    const NetworkShape actor = ActorCritic(plan.task, plan.ppo).actor;
    Pendulum pendulum;
    std::array<float, 3> observation{};
    std::array<float, 1> reward{};
    std::vector<float> action;
    double sum = 0;
    for (int episode = 0; episode < 1000; ++episode) {
        for (pendulum.reset(episode); !pendulum.outOfTime(); sum += reward[0]) {
            pendulum.observe(observation);
            runNetwork(actor, model, observation, action);
            pendulum.step(action, reward);
        }
    }
    return sum / 1000;
}

}  // namespace sightline::test
