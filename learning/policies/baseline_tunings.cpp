// The output of the `baselineTuning` benchmark, which gives every baseline the same budget to maximise the learner's
// own reward on the learner's own synthetic scenes.
#include "learning/policies/baselines.h"

namespace sightline {

const Tunings<RulesTuning> rulesTunings = {{{0.2, 0.459, 0.3, 3}, 0.234, 1.37, 0.387, 0.853, 0.603, 6.99},
                                           {{0.2, 1, 0.2, 1.5}, 0.5, 0.8, 0.1, 0.7, 0.3, 6.99}};
const Tunings<ForceTuning> forceTunings = {{{0.15, 0.1, 0.3, 3}, 0.54, 74.8, 1.77, 1.14, 5.5, 0.196, 0.579},
                                           {{0.2, 0.5, 0.2, 1.5}, 0.4, 74.8, 1.77, 1.14, 5.5, 0.196, 0.579}};
const Tunings<SearchTuning> searchTunings = {{{0.1, 0.239, 0.3, 3}, 0.325, 0.102, 0.0515, 0.203, 0.8, 0.8, 0.5},
                                             {{0.1, 1, 0.2, 1.5}, 0.325, 0.102, 0.08, 0.203, 0.5, 0.7, 0.3}};
const Tunings<GreedyTuning> greedyTunings = {{{0.1, 0.5, 0.3, 3}, 2, 0.15, 0.05, 0.4, 0.2, 0.5, 0.3, 0.6, 0.3},
                                             {{0.1, 1, 0.2, 1.5}, 2, 0.15, 0.05, 0.4, 0.2, 0.5, 0.3, 0.6, 0.2}};

}  // namespace sightline
