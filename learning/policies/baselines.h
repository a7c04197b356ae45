#pragma once

#include "learning/policies/output_policy.h"

// The policies that need no training. They see every user's view and have the same limits as a learned one. Their
// defaults come from the `baselineTuning` benchmark, which maximises the learner's own reward. Angles are in degrees.
namespace sightline {

/// Fixed rules in the manner of Arya (Lebeck et al., 2017): take the shortest straight move that clears every hazard
/// and stays in view, go back when there is room, and fade while there is no way out.
struct RulesTuning {
    double margin = 0.459;
    /// The price of leaving the present place, against that of standing far from the requested one.
    double stickiness = 0.234;
    /// Shares of the remaining way taken in one tick, when escaping and when going back.
    double escapeGain = 1.37;
    double returnGain = 0.387;
    /// The share of the change in velocity that is applied in one tick.
    double agility = 0.853;
    /// The opacity taken away while it hides a hazard.
    double fade = 0.603;
    /// How far it goes to clear other holograms as well.
    double courtesy = 6.99;
};

/// View management by forces: a spring to the requested place, and inverse-square repulsion across each gap.
struct ForceTuning {
    double spring = 0.54;
    double repulsion = 74.8;
    /// Added to each gap, which bounds the force at contact.
    double softening = 1.77;
    /// Nothing repels from further than this.
    double range = 1.14;
    double otherRepulsion = 5.5;
    double edgeRepulsion = 0.196;
    /// The share of the velocity that is lost in one tick.
    double damping = 0.579;
};

/// Optimisation in every frame: a grid of places, then a pattern search, scored on predicted cover and displacement.
struct SearchTuning {
    double margin = 0.239;
    double lookaheadSeconds = 0.325;
    /// Prices, against hiding a hazard whole: per 10° for the first two.
    double displacement = 0.102;
    double travel = 0.0515;
    double crowding = 0.203;
    double gain = 0.996;
    double agility = 1;
    double fade = 0.941;
};

OutputPolicy rulesPolicy(const RulesTuning& tuning);
OutputPolicy forcePolicy(const ForceTuning& tuning);
OutputPolicy searchPolicy(const SearchTuning& tuning);

}  // namespace sightline
