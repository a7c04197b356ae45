#include "learning/ppo/rollout.h"

#include "core/arithmetic/random.h"

#include <cmath>

namespace sightline {
namespace {

std::span<float> appendRows(std::vector<float>& table, std::size_t count) {
    table.resize(table.size() + count);
    return std::span(table).last(count);
}

}  // namespace

void Rollout::clear(const TaskShape& task) {
    for (std::vector<float>* table : {&observations, &actions, &logProbabilities, &rewards, &advantages, &returns})
        table->clear();
    rewardTermSums.assign(task.rewardTerms, 0);
}

RunningEnvironment::RunningEnvironment(std::unique_ptr<Environment> environment, const TaskShape& task, EpisodeLog log)
    : environment_(std::move(environment)), task_(task), log_(std::move(log)) {
    environment_->reset(log_.seed);
    const std::size_t agents = environment_->agents();
    const std::size_t frame = agents * task.actions;
    terms_.resize(agents * task.rewardTerms);
    for (std::size_t start = 0; start + frame <= log_.actions.size(); start += frame)
        environment_->step(std::span(log_.actions).subspan(start, frame), terms_);
}

void RunningEnvironment::collect(std::span<const float> model, const PpoSettings& settings, std::size_t steps,
                                 Random& random, Rollout& rollout) {
    const ActorCritic layout(task_, settings);
    std::vector<float> values;
    while (rollout.steps() < steps) {
        if (environment_->outOfTime()) {
            log_ = {random.bits(), {}};
            environment_->reset(log_.seed);
        }
        const std::size_t first = rollout.steps();
        while (rollout.steps() < steps && !environment_->outOfTime()) playFrame(layout, model, random, rollout);

        const std::size_t agents = environment_->agents();
        environment_->observe(appendRows(rollout.observations, agents * task_.observations));
        runNetwork(layout.critic, model.subspan(layout.criticStart),
                   std::span(rollout.observations).subspan(first * task_.observations), values);
        rollout.observations.resize(rollout.steps() * task_.observations);

        const auto advantages = estimateAdvantages(std::span(rollout.rewards).subspan(first), values, agents, settings);
        for (std::size_t row = 0; row < advantages.size(); ++row) {
            rollout.advantages.push_back(advantages[row]);
            rollout.returns.push_back(advantages[row] + values[row]);
        }
    }
}

void RunningEnvironment::playFrame(const ActorCritic& layout, std::span<const float> model, Random& random,
                                   Rollout& rollout) {
    const std::size_t agents = environment_->agents();
    const std::span observations = appendRows(rollout.observations, agents * task_.observations);
    environment_->observe(observations);
    runNetwork(layout.actor, model, observations, means_);

    const std::span actions = appendRows(rollout.actions, agents * task_.actions);
    const std::span logProbabilities = appendRows(rollout.logProbabilities, agents);
    for (int action = 0; action < task_.actions; ++action) {
        const float logStd = model[layout.logStdStart + action];
        const float deviation = std::exp(logStd);
        for (std::size_t agent = 0; agent < agents; ++agent) {
            const auto noise = static_cast<float>(random.normal());
            const std::size_t cell = agent * task_.actions + action;
            actions[cell] = means_[cell] + deviation * noise;
            logProbabilities[agent] -= noise * noise / 2 + logStd;
        }
    }

    terms_.resize(agents * task_.rewardTerms);
    environment_->step(actions, terms_);
    log_.actions.insert(log_.actions.end(), actions.begin(), actions.end());
    const float* term = terms_.data();
    for (float& reward : appendRows(rollout.rewards, agents)) {
        for (double& sum : rollout.rewardTermSums) {
            reward += *term;
            sum += *term++;
        }
    }
}

std::vector<float> estimateAdvantages(std::span<const float> rewards, std::span<const float> values, std::size_t agents,
                                      const PpoSettings& settings) {
    const auto discount = static_cast<float>(settings.discount);
    const auto decay = static_cast<float>(settings.discount * settings.gaeLambda);
    std::vector<float> advantages(rewards.size() + agents);
    for (std::size_t row = rewards.size(); row-- > 0;) {
        const float surprise = rewards[row] + discount * values[row + agents] - values[row];
        advantages[row] = surprise + decay * advantages[row + agents];
    }
    advantages.resize(rewards.size());
    return advantages;
}

}  // namespace sightline
