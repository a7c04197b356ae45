#pragma once

#include "core/base/progress.h"
#include "learning/ppo/actor_critic.h"

namespace sightline {

/// An index into a rollout.
using Row = std::int64_t;
inline constexpr Row noRow = -1;

/// Experience gathered under one policy, with a row for each step.
struct Rollout {
    std::vector<float> observations;
    std::vector<float> actions;
    std::vector<float> logProbabilities;  ///< Without the Gaussian's constant, which cancels in every ratio.
    std::vector<float> rewards;
    std::vector<float> values;
    /// The critic's value of where the step led, even if no step follows: a time limit does not end the future.
    std::vector<float> nextValues;
    /// The same agent's next step, or `noRow` at the end of an episode or of the rollout.
    std::vector<Row> next;
    std::vector<float> advantages;
    std::vector<float> returns;
    /// What recurrent networks remembered before the step.
    std::vector<float> actorMemory;
    std::vector<float> criticMemory;
    std::vector<double> rewardTermSums;

    [[nodiscard]] std::size_t steps() const { return rewards.size(); }
};

/// All that is needed to bring an environment and its agents back to where they are.
struct EpisodeLog {
    std::uint64_t seed = 0;
    std::vector<float> actions = {};
    /// A row for each agent. Earlier models wrote them, so they cannot be played again.
    std::vector<float> actorMemory = {};
    std::vector<float> criticMemory = {};
};

/// An environment whose episode carries on from one rollout to the next.
class RunningEnvironment {
public:
    RunningEnvironment(std::unique_ptr<Environment> environment, const TaskShape& task, EpisodeLog log);

    [[nodiscard]] const EpisodeLog& log() const { return log_; }

private:
    friend class Collector;

    std::unique_ptr<Environment> environment_;
    EpisodeLog log_;
};

/// Refills `rollout` with whole frames until it holds at least `steps`, about as many from each environment, and
/// estimates their advantages.
void collect(std::span<RunningEnvironment> environments, const TaskShape& task, const PpoSettings& settings,
             std::span<const float> model, std::size_t steps, Random& random, Rollout& rollout,
             const Progress& progress = {});

/// Sets advantages and returns by generalised advantage estimation (Schulman et al., 2016).
void estimateAdvantages(const PpoSettings& settings, Rollout& rollout);

}  // namespace sightline
