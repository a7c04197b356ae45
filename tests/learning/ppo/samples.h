#pragma once

#include <hwy/targets.h>

#include <numeric>

#include "core/arithmetic/random.h"
#include "learning/ppo/ppo_gradient.h"

namespace sightline::test {

inline std::vector<float> normals(Random& random, std::size_t count, double size = 1, double mean = 0) {
    std::vector<float> values(count);
    for (float& value : values) value = static_cast<float>(mean + size * random.normal());
    return values;
}

/// Unrelated steps, with probabilities that put many ratios on each side of the clip.
inline Rollout randomRollout(Random& random, const TaskShape& task, std::size_t steps) {
    Rollout rollout;
    rollout.observations = normals(random, steps * task.observations);
    rollout.actions = normals(random, steps * task.actions);
    rollout.logProbabilities = normals(random, steps, 0.5, -0.5 * task.actions);
    for (auto* column : {&rollout.rewards, &rollout.advantages, &rollout.returns}) *column = normals(random, steps);
    rollout.next.assign(steps, noRow);
    return rollout;
}

inline std::vector<Row> allRows(const Rollout& rollout) {
    std::vector<Row> rows(rollout.steps());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// Runs `check` with the kernels of each instruction set that this processor has.
inline void onEveryInstructionSet(const std::function<void()>& check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace sightline::test
