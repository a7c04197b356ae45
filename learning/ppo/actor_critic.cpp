#include "learning/ppo/actor_critic.h"

#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sightline {
namespace {

/// Autograd keeps a whole minibatch's activations, and cannot be cancelled within one.
constexpr double maxAutogradWork = 1e10;

void requireLearnable(const TaskShape& task, const PpoSettings& settings) {
    if (settings.memory > 0 && settings.learner == PpoLearner::Fast)
        throw InputError("the fast learner has no memory: choose the autograd learner (--learner autograd)");
    if (settings.memory > 0 && settings.batchSize % settings.sequence != 0) {
        throw InputError(fmt::format("with memory, the batch ({}) must be a multiple of the sequence ({})",
                                     settings.batchSize, settings.sequence));
    }
    const auto parameters = static_cast<double>(ActorCritic(task, settings).size);
    if (settings.learner == PpoLearner::Autograd && parameters * settings.batchSize > maxAutogradWork) {
        throw InputError(fmt::format("with networks of this size, the autograd learner takes a batch of at most {:.0f}",
                                     std::floor(maxAutogradWork / parameters)));
    }
}

}  // namespace

SettingList PpoSettings::describe() {
    SettingList settings = {
        Setting("hidden_units", &hiddenUnits, "Hidden units", "In each layer of the actor and the critic.")
            .between(1, 1024),
        Setting("layers", &hiddenLayers, "Hidden layers", "Of the actor and of the critic.").between(1, 8),
        Setting("buffer", &bufferSize, "Buffer", "Steps that a device gathers for one PPO update.").between(2, 100'000),
        Setting("batch", &batchSize, "Batch", "Steps in one gradient step.").between(1, 100'000),
        Setting("epochs", &epochs, "Epochs", "Passes over the buffer.").between(1, 100),
        Setting("environments", &environments, "Environments", "Episodes that a device has under way at once.")
            .between(1, 256),
        Setting("learning_rate", &learningRate, "Learning rate", "Adam's step size.").between(0, 1),
        Setting("anneal", &anneal, "Anneal", "The learning rate falls steadily to 0."),
        Setting("discount", &discount, "Discount", "The worth of a reward one tick later.").between(0, 0.9999),
        Setting("gae_lambda", &gaeLambda, "GAE λ", "Trust in rewards over the critic.").between(0, 1),
        Setting("clip", &clip, "Clip ε", "The limit of PPO's probability ratio.").between(0.001, 10),
        Setting("entropy", &entropyWeight, "Entropy bonus", "The reward for staying random.").between(0, 1),
        Setting("noise", &initialNoise, "Noise", "The standard deviation of the actions at first.").between(0.001, 10),
        Setting("learner", enumTarget(&learner), "Learner",
                "The fast one, or the one on libtorch, which can have memory.")
            .oneOf({"fast", "autograd"}),
        Setting("memory", &memory, "Memory",
                "Units of a recurrent layer, or 0 for none. It needs the autograd learner.")
            .between(0, 512),
        Setting("sequence", &sequence, "Sequence",
                "Consecutive steps over which memory is learned. It divides the batch.")
            .between(2, 1024)};
    for (Setting& setting : settings) setting.isAdvanced = true;
    return settings;
}

ActorCritic::ActorCritic(const TaskShape& task, const PpoSettings& settings)
    : actor(
          networkShape(task.observations, settings.hiddenUnits, settings.hiddenLayers, task.actions, settings.memory)),
      critic(networkShape(task.observations, settings.hiddenUnits, settings.hiddenLayers, 1, settings.memory)),
      logStdStart(actor.parameterCount()),
      criticStart(logStdStart + task.actions),
      size(criticStart + critic.parameterCount()) {}

std::vector<float> initialModel(const TaskShape& task, const PpoSettings& settings, Random& random) {
    requireLearnable(task, settings);
    const ActorCritic layout(task, settings);
    std::vector<float> model(layout.size);
    const std::span all(model);
    initialiseNetwork(layout.actor, 0.01F, random, all);
    std::ranges::fill(all.subspan(layout.logStdStart, task.actions),
                      static_cast<float>(std::log(settings.initialNoise)));
    initialiseNetwork(layout.critic, 0.1F, random, all.subspan(layout.criticStart));
    return model;
}

}  // namespace sightline
