#pragma once

#include "learning/ppo/actor_critic.h"

namespace sightline {

/// Experience gathered under one policy, with a row for each step.
struct Rollout {
    std::vector<float> observations;
    std::vector<float> actions;
    std::vector<float> logProbabilities;  ///< Without the Gaussian's constant, which cancels in every ratio.
    std::vector<float> rewards;
    std::vector<float> advantages;
    std::vector<float> returns;
    std::vector<double> rewardTermSums;

    [[nodiscard]] std::size_t steps() const { return rewards.size(); }
    void clear(const TaskShape& task);
};

/// All that is needed to bring an environment back to where it is.
struct EpisodeLog {
    std::uint64_t seed = 0;
    std::vector<float> actions;
};

/// An environment whose episode carries on from one rollout to the next.
class RunningEnvironment {
public:
    RunningEnvironment(std::unique_ptr<Environment> environment, const TaskShape& task, EpisodeLog log);

    /// Plays whole frames until `rollout` holds at least `steps`, and estimates the advantages of the new ones.
    void collect(std::span<const float> model, const PpoSettings& settings, std::size_t steps, Random& random,
                 Rollout& rollout);
    [[nodiscard]] const EpisodeLog& log() const { return log_; }

private:
    void playFrame(const ActorCritic& layout, std::span<const float> model, Random& random, Rollout& rollout);

    std::unique_ptr<Environment> environment_;
    TaskShape task_;
    EpisodeLog log_;
    std::vector<float> means_;
    std::vector<float> terms_;
};

/// Generalised advantage estimation (Schulman et al., 2016) over consecutive frames of `agents` rows each.
/// `values` has one frame more than `rewards`: neither the end of a rollout nor a time limit ends the future.
std::vector<float> estimateAdvantages(std::span<const float> rewards, std::span<const float> values, std::size_t agents,
                                      const PpoSettings& settings);

}  // namespace sightline
