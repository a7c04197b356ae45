#include "learning/ppo/ppo_update.h"

#include "core/arithmetic/random.h"
#include "core/optimise/adam.h"
#include "core/process/module.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sightline {
namespace {

constexpr float maxGradientNorm = 0.5F;

void standardise(std::vector<float>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const float value : values) squares += (value - mean) * (value - mean);
    const double scale = 1 / (std::sqrt(squares / count) + 1e-8);
    for (float& value : values) value = static_cast<float>((value - mean) * scale);
}

/// Every row, with each agent's steps one after another.
std::vector<Row> rowsByAgent(const Rollout& rollout) {
    std::vector<Row> rows;
    std::vector<bool> listed(rollout.steps());
    for (std::size_t first = 0; first < rollout.steps(); ++first) {
        for (auto row = static_cast<Row>(first); row != noRow && !listed[row]; row = rollout.next[row]) {
            rows.push_back(row);
            listed[row] = true;
        }
    }
    return rows;
}

/// The order of one epoch. Memory is learned from runs of consecutive steps, so those are shuffled whole.
std::vector<Row> shuffledRows(const Rollout& rollout, const PpoSettings& settings, Random& random) {
    const std::size_t length = settings.memory > 0 ? settings.sequence : 1;
    std::vector<Row> runs(rollout.steps() / length);
    std::iota(runs.begin(), runs.end(), 0);
    random.shuffle(runs);
    if (length == 1) return runs;

    // The runs start somewhere new in each epoch, so that no two steps are always parted.
    std::vector<Row> byAgent = rowsByAgent(rollout);
    std::rotate(byAgent.begin(), byAgent.begin() + random.below(static_cast<int>(byAgent.size())), byAgent.end());
    std::vector<Row> rows;
    for (const Row run : runs) std::copy_n(&byAgent[run * length], length, std::back_inserter(rows));
    return rows;
}

}  // namespace

std::unique_ptr<PpoGradient> makePpoGradient(const TaskShape& task, const PpoSettings& settings,
                                             const Progress& progress) {
    if (settings.learner == PpoLearner::Fast) return fastGradient(task, settings, progress);
    static auto* const create = moduleFunction<PpoGradient*(const ActorCritic&, const PpoSettings&)>(
        "sightline_learning_torch", "sightlineNewAutogradGradient");
    return std::unique_ptr<PpoGradient>(create(ActorCritic(task, settings), settings));
}

PpoHealth ppoUpdate(const TaskShape& task, const PpoSettings& settings, Rollout& rollout, Random& random,
                    std::span<float> model, AdamState& adam, const Progress& progress) {
    standardise(rollout.advantages);
    adam.mean.resize(model.size());
    adam.meanSquare.resize(model.size());
    const ActorCritic layout(task, settings);
    const std::unique_ptr<PpoGradient> ppoGradient = makePpoGradient(task, settings, progress);
    std::vector<float> gradient(model.size());
    const auto descend = [&](std::size_t start, std::size_t end) {
        adamStep({.parameters = model.subspan(start, end - start),
                  .gradient = std::span(gradient).subspan(start, end - start),
                  .mean = std::span(adam.mean).subspan(start, end - start),
                  .meanSquare = std::span(adam.meanSquare).subspan(start, end - start),
                  .number = static_cast<double>(adam.steps),
                  .learningRate = static_cast<float>(settings.learningRate),
                  .maxGradientNorm = maxGradientNorm});
    };

    PpoHealth health;
    double batches = 0;
    const std::size_t batchSize = settings.batchSize;
    for (int epoch = 0; epoch < settings.epochs; ++epoch) {
        const std::vector<Row> rows = shuffledRows(rollout, settings, random);
        for (std::size_t first = 0; first + batchSize <= rows.size(); first += batchSize) {
            progress.throwIfCancelled();
            ppoGradient->compute(model, rollout, std::span(rows).subspan(first, batchSize), gradient, health);
            ++adam.steps;
            ++batches;
            // Each network is clipped alone, or large value errors would starve the actor.
            descend(0, layout.criticStart);
            descend(layout.criticStart, layout.size);
        }
    }
    for (double* mean : {&health.policyLoss, &health.valueLoss, &health.kl, &health.clipFraction, &health.entropy})
        *mean /= batches;
    return health;
}

}  // namespace sightline
