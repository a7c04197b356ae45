// The output of the `baselineTuning` benchmark, which gives every baseline the same budget to maximise the learner's
// own reward on the learner's own synthetic scenes.
#include "learning/policies/baselines.h"

namespace sightline {

const Tunings<RulesTuning> rulesTunings = {{{0.205, 0.115, 0.284, 3.94}, 0.236, 1.06, 0.73, 1, 0.409, 3.83},
                                           {{0.0925, 0.468, 0.4, 0.502}, 0.529, 0.848, 0.0245, 0.781, 0.38, 2.45}};
const Tunings<ForceTuning> forceTunings = {
    {{0.0604, 0.0704, 0.214, 1.34}, 0.379, 62.6, 1.78, 0.771, 5.01, 0.147, 0.483},
    {{0.0742, 0.33, 0.249, 0.866}, 0.324, 135, 4.17, 2.38, 9.88, 0.555, 0.522}};
const Tunings<SearchTuning> searchTunings = {{{0.1, 0.239, 0.3, 3}, 0.325, 0.102, 0.0515, 0.203, 0.8, 0.8, 0.5},
                                             {{0.1, 1, 0.2, 1.5}, 0.325, 0.102, 0.08, 0.203, 0.5, 0.7, 0.3}};
const Tunings<GreedyTuning> greedyTunings = {{{0.1, 0.5, 0.3, 3}, 2, 0.15, 0.05, 0.4, 0.2, 0.5, 0.3, 0.6, 0.3},
                                             {{0.1, 1, 0.2, 1.5}, 2, 0.15, 0.05, 0.4, 0.2, 0.5, 0.3, 0.6, 0.2}};

}  // namespace sightline
