#pragma once

#include "core/settings/settings.h"
#include "learning/network/network.h"
#include "learning/ppo/environment.h"

namespace sightline {

/// How the gradient is found: by hand, or by libtorch from a loss that can be changed. See docs/learning.md.
enum class PpoLearner { Fast, Autograd };

/// ln(2πe) / 2
inline constexpr double unitGaussianEntropy = 1.4189385332046727;

/// PPO's settings for one device. A step is one agent's one action.
struct PpoSettings {
    int hiddenUnits = 64;
    int hiddenLayers = 2;
    int bufferSize = 1024;
    int batchSize = 128;
    int epochs = 2;
    int environments = 8;
    double learningRate = 1.5e-3;
    double discount = 0.9;
    double gaeLambda = 0.8;
    double clip = 0.2;
    double entropyWeight = 0;
    double initialNoise = 0.4;
    bool anneal = true;
    PpoLearner learner = PpoLearner::Fast;
    int memory = 0;
    int sequence = 16;

    SettingList describe();
};

/// The layout of a model: the actor, the log standard deviation of each action, then the critic, in one flat array.
struct ActorCritic {
    ActorCritic(const TaskShape& task, const PpoSettings& settings);

    NetworkShape actor;
    NetworkShape critic;
    std::size_t logStdStart = 0;
    std::size_t criticStart = 0;
    std::size_t size = 0;
};

/// Throws an InputError if the settings contradict each other.
std::vector<float> initialModel(const TaskShape& task, const PpoSettings& settings, Random& random);

}  // namespace sightline
