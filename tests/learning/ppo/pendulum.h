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
        turnTo(static_cast<float>(random.uniform(-pi, pi)));
        speed_ = static_cast<float>(random.uniform(-1, 1));
        steps_ = 0;
    }
    [[nodiscard]] int agents() const override { return 1; }
    [[nodiscard]] bool outOfTime() const override { return steps_ >= 200; }
    void observe(std::span<float> observations) override {
        std::ranges::copy(std::array{cosine_, sine_, speed_}, observations.begin());
    }
    void step(std::span<const float> actions, std::span<float> reward) override {
        const float torque = std::clamp(actions[0], -2.0F, 2.0F);
        reward[0] = -(angle_ * angle_ + 0.1F * speed_ * speed_ + 0.001F * torque * torque);
        speed_ = std::clamp(speed_ + (15 * sine_ + 3 * torque) * 0.05F, -8.0F, 8.0F);
        turnTo(angle_ + speed_ * 0.05F);
        ++steps_;
    }

private:
    static constexpr float pi = std::numbers::pi_v<float>;

    void turnTo(float angle) {
        angle_ = std::abs(angle) > pi ? angle - std::copysign(2 * pi, angle) : angle;
        cosine_ = std::cos(angle_);
        sine_ = std::sin(angle_);
    }

    float angle_ = 0;
    float cosine_ = 1;
    float sine_ = 0;
    float speed_ = 0;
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
