// The output of the `baselineTuning` benchmark, which gives every baseline the same budget to maximise the learner's
// own reward on the learner's own synthetic scenes.
#include "learning/policies/baselines.h"

namespace sightline {

const Tunings<RulesTuning> rulesTunings = {{{0.205, 0.115, 0.284, 3.94}, 0.236, 1.06, 0.73, 1, 0.409, 3.83},
                                           {{0.0925, 0.468, 0.4, 0.502}, 0.529, 0.848, 0.0245, 0.781, 0.38, 2.45}};
const Tunings<ForceTuning> forceTunings = {
    {{0.0604, 0.0704, 0.214, 1.34}, 0.379, 62.6, 1.78, 0.771, 5.01, 0.147, 0.483},
    {{0.0742, 0.33, 0.249, 0.866}, 0.324, 135, 4.17, 2.38, 9.88, 0.555, 0.522}};
const Tunings<SearchTuning> searchTunings = {
    {{0.049, 0.279, 0.0796, 2.58}, 0.201, 0.491, 0.161, 0.407, 0.947, 0.976, 0.283},
    {{0.0357, 0.28, 0.0537, 0.439}, 0.415, 0.325, 0.62, 0.339, 0.835, 0.979, 0.122}};
const Tunings<GreedyTuning> greedyTunings = {
    {{0.0236, 0.173, 0.175, 2.71}, 0.278, 0.207, 0.0287, 0.654, 0.0699, 1.32, 0.626, 0.654, 0.532},
    {{0.0707, 0.372, 0.118, 0.535}, 1.48, 0.52, 0.164, 0.328, 0.288, 0.92, 0.237, 0.816, 0.528}};

}  // namespace sightline
