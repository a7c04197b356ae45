#include "learning/ppo/ppo_update.h"

#include "core/arithmetic/random.h"
#include "core/optimise/adam.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace sightline {
namespace {

constexpr float maxGradientNorm = 0.5F;

void standardise(std::vector<float>& values) {
    Eigen::Map<Eigen::ArrayXf> array(values.data(), std::ssize(values));
    array -= array.mean();
    array /= std::sqrt(array.square().mean()) + 1e-8F;
}

}  // namespace

PpoGradient::PpoGradient(const TaskShape& task, const PpoSettings& settings, std::span<float> model)
    : task_(task),
      settings_(settings),
      layout_(task, settings),
      model_(model),
      gradient_(model.size()),
      inputs_(static_cast<std::size_t>(settings.batchSize) * task.observations),
      actor_(
          makeBackprop({layersOf(layout_.actor), model.data(), gradient_.data(), inputs_.data(), settings.batchSize})),
      critic_(makeBackprop({layersOf(layout_.critic), &model[layout_.criticStart], &gradient_[layout_.criticStart],
                            inputs_.data(), settings.batchSize})) {}

std::span<const float> PpoGradient::compute(const Rollout& rollout, std::span<const std::size_t> rows,
                                            PpoHealth& health) {
    float* input = inputs_.data();
    for (const std::size_t row : rows)
        input = std::copy_n(&rollout.observations[row * task_.observations], task_.observations, input);
    actorPass(rollout, rows, health);
    criticPass(rollout, rows, health);
    return gradient_;
}

void PpoGradient::actorPass(const Rollout& rollout, std::span<const std::size_t> rows, PpoHealth& health) {
    const std::size_t actions = task_.actions;
    const float share = 1.0F / static_cast<float>(rows.size());
    const Eigen::Map<const Eigen::ArrayXf> logStd(&model_[layout_.logStdStart], task_.actions);
    const Eigen::ArrayXf inverseStd = (-logStd).exp();
    const float logStdSum = logStd.sum();
    Eigen::Map<Eigen::ArrayXf> logStdGradient(&gradient_[layout_.logStdStart], task_.actions);
    logStdGradient = -static_cast<float>(settings_.entropyWeight);
    health.entropy += logStdSum + task_.actions * std::log(2 * std::numbers::pi * std::numbers::e) / 2;

    const std::span<const float> means = actor_->forward();
    outputGradient_.resize(means.size());
    const auto clip = static_cast<float>(settings_.clip);
    Eigen::ArrayXf noise(task_.actions);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::size_t row = rows[index];
        noise = (Eigen::ArrayXf::Map(&rollout.actions[row * actions], task_.actions) -
                 Eigen::ArrayXf::Map(&means[index * actions], task_.actions)) *
                inverseStd;
        const float logRatio = -noise.square().sum() / 2 - logStdSum - rollout.logProbabilities[row];
        const float ratio = std::exp(logRatio);
        const float plain = ratio * rollout.advantages[row];
        const float clipped = std::clamp(ratio, 1 - clip, 1 + clip) * rollout.advantages[row];
        const float byLogProbability = plain <= clipped ? -plain * share : 0;
        Eigen::ArrayXf::Map(&outputGradient_[index * actions], task_.actions) = byLogProbability * noise * inverseStd;
        logStdGradient += byLogProbability * (noise.square() - 1);

        health.policyLoss -= std::min(plain, clipped) * share;
        health.kl += (ratio - 1 - logRatio) * share;
        health.clipFraction += std::abs(ratio - 1) > clip ? share : 0;
    }
    actor_->backward(outputGradient_);
}

void PpoGradient::criticPass(const Rollout& rollout, std::span<const std::size_t> rows, PpoHealth& health) {
    const float share = 1.0F / static_cast<float>(rows.size());
    const std::span<const float> values = critic_->forward();
    outputGradient_.resize(values.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const float error = values[index] - rollout.returns[rows[index]];
        outputGradient_[index] = error * share;
        health.valueLoss += error * error / 2 * share;
    }
    critic_->backward(outputGradient_);
}

PpoHealth ppoUpdate(const TaskShape& task, const PpoSettings& settings, Rollout& rollout, Random& random,
                    std::span<float> model, AdamState& adam) {
    standardise(rollout.advantages);
    adam.mean.resize(model.size());
    adam.meanSquare.resize(model.size());
    const ActorCritic layout(task, settings);
    PpoGradient ppoGradient(task, settings, model);

    PpoHealth health;
    double batches = 0;
    const std::size_t batchSize = settings.batchSize;
    std::vector<std::size_t> order(rollout.steps());
    std::iota(order.begin(), order.end(), 0);
    for (int epoch = 0; epoch < settings.epochs; ++epoch) {
        random.shuffle(order);
        for (std::size_t first = 0; first + batchSize <= order.size(); first += batchSize) {
            const auto gradient = ppoGradient.compute(rollout, std::span(order).subspan(first, batchSize), health);
            ++adam.steps;
            ++batches;
            // Each network is clipped alone, or large value errors would starve the actor.
            for (const auto& [start, end] :
                 {std::pair{std::size_t{0}, layout.criticStart}, {layout.criticStart, layout.size}}) {
                adamStep({.parameters = model.subspan(start, end - start),
                          .gradient = gradient.subspan(start, end - start),
                          .mean = std::span(adam.mean).subspan(start, end - start),
                          .meanSquare = std::span(adam.meanSquare).subspan(start, end - start),
                          .number = static_cast<double>(adam.steps),
                          .learningRate = static_cast<float>(settings.learningRate),
                          .maxGradientNorm = maxGradientNorm});
            }
        }
    }
    for (double* mean : {&health.policyLoss, &health.valueLoss, &health.kl, &health.clipFraction, &health.entropy})
        *mean /= batches;
    return health;
}

}  // namespace sightline
