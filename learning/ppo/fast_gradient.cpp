#include "learning/network/backprop.h"
#include "learning/ppo/ppo_gradient.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sightline {
namespace {

/// The same loss as learning/torch/autograd_gradient.cpp, which is the place to read or change it.
class FastGradient final : public PpoGradient {
public:
    FastGradient(const TaskShape& task, const PpoSettings& settings, Progress progress)
        : task_(task),
          settings_(settings),
          progress_(std::move(progress)),
          layout_(task, settings),
          actor_(layout_.actor),
          critic_(layout_.critic),
          outputGradient_(Backprop::blockRows * task.actions),
          inverseStd_(task.actions) {}

    void compute(std::span<const float> model, const Rollout& rollout, std::span<const Row> rows,
                 std::span<float> gradient, PpoHealth& health) override {
        share_ = 1.0F / static_cast<float>(rows.size());
        const std::span logStd = model.subspan(layout_.logStdStart, task_.actions);
        std::ranges::transform(logStd, inverseStd_.begin(), [](float value) { return std::exp(-value); });
        logStdSum_ = std::accumulate(logStd.begin(), logStd.end(), 0.0F);
        logStdGradient_ = gradient.subspan(layout_.logStdStart, task_.actions);
        std::ranges::fill(logStdGradient_, -static_cast<float>(settings_.entropyWeight));
        health.entropy += logStdSum_ + task_.actions * unitGaussianEntropy;

        float* const inputs = inputs_.atLeast(rows.size() * task_.observations);
        float* input = inputs;
        for (const Row row : rows)
            input = std::copy_n(&rollout.observations[row * task_.observations], task_.observations, input);

        const auto pass = [&](Backprop& network, std::size_t start, auto differentiateLoss) {
            network.begin(&model[start], &gradient[start]);
            for (std::size_t first = 0; first < rows.size(); first += Backprop::blockRows) {
                progress_.throwIfCancelled();
                const std::span block = rows.subspan(first, std::min(Backprop::blockRows, rows.size() - first));
                const float* outputs = network.forward(inputs + first * task_.observations, block.size());
                (this->*differentiateLoss)(outputs, rollout, block, health);
                network.backward(outputGradient_.data());
            }
            network.finish();
        };
        pass(actor_, 0, &FastGradient::differentiatePolicyLoss);
        pass(critic_, layout_.criticStart, &FastGradient::differentiateValueLoss);
    }

private:
    void differentiatePolicyLoss(const float* means, const Rollout& rollout, std::span<const Row> rows,
                                 PpoHealth& health) {
        const std::size_t actions = task_.actions;
        const auto clip = static_cast<float>(settings_.clip);
        float* byMean = outputGradient_.data();
        float objective = 0;
        float kl = 0;
        int clippedRows = 0;
        for (const Row row : rows) {
            const float* taken = &rollout.actions[row * actions];
            const auto noise = [&](std::size_t action) {
                return (taken[action] - means[action]) * inverseStd_[action];
            };
            float logRatio = -logStdSum_ - rollout.logProbabilities[row];
            for (std::size_t action = 0; action < actions; ++action) logRatio -= noise(action) * noise(action) / 2;
            const float ratio = std::exp(logRatio);
            const float plain = ratio * rollout.advantages[row];
            const float clipped = std::clamp(ratio, 1 - clip, 1 + clip) * rollout.advantages[row];
            const float byLogProbability = plain <= clipped ? -plain * share_ : 0;
            for (std::size_t action = 0; action < actions; ++action) {
                const float drawn = noise(action);
                *byMean++ = byLogProbability * drawn * inverseStd_[action];
                logStdGradient_[action] += byLogProbability * (drawn * drawn - 1);
            }
            means += actions;
            objective += std::min(plain, clipped);
            kl += ratio - 1 - logRatio;
            clippedRows += std::abs(ratio - 1) > clip ? 1 : 0;
        }
        health.policyLoss -= objective * share_;
        health.kl += kl * share_;
        health.clipFraction += static_cast<float>(clippedRows) * share_;
    }

    void differentiateValueLoss(const float* values, const Rollout& rollout, std::span<const Row> rows,
                                PpoHealth& health) {
        float squares = 0;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const float error = values[index] - rollout.returns[rows[index]];
            outputGradient_[index] = error * share_;
            squares += error * error;
        }
        health.valueLoss += squares / 2 * share_;
    }

    TaskShape task_;
    PpoSettings settings_;
    Progress progress_;
    ActorCritic layout_;
    Backprop actor_;
    Backprop critic_;
    AlignedFloats inputs_;
    std::vector<float> outputGradient_;
    std::vector<float> inverseStd_;
    std::span<float> logStdGradient_;
    float logStdSum_ = 0;
    /// Of one step in the minibatch's mean.
    float share_ = 0;
};

}  // namespace

std::unique_ptr<PpoGradient> fastGradient(const TaskShape& task, const PpoSettings& settings,
                                          const Progress& progress) {
    return std::make_unique<FastGradient>(task, settings, progress);
}

}  // namespace sightline
