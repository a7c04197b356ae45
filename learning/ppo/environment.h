#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace sightline {

/// A task in which any number of agents act at once with one shared policy. Episodes end only by running out of time.
/// The same seed and actions always give the same episode, which is how a checkpoint restores one.
class Environment {
public:
    virtual ~Environment() = default;

    virtual void reset(std::uint64_t seed) = 0;
    /// At least one, and constant within an episode.
    [[nodiscard]] virtual int agents() const = 0;
    [[nodiscard]] virtual bool outOfTime() const = 0;
    /// Writes one row for each agent.
    virtual void observe(std::span<float> observations) = 0;
    /// Takes a row of actions and writes a row of reward terms for each agent. An agent's reward is its row's sum.
    virtual void step(std::span<const float> actions, std::span<float> rewardTerms) = 0;
};

/// The lengths of an Environment's rows.
struct TaskShape {
    int observations = 0;
    int actions = 0;
    int rewardTerms = 1;
};

using EnvironmentFactory = std::function<std::unique_ptr<Environment>()>;

}  // namespace sightline
