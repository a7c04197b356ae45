#pragma once

#include "learning/policies/output_policy.h"

// The policies that need no training. They see every user's view and have the same limits as a learned one. Their
// defaults come from the `baselineTuning` benchmark, which maximises the learner's own reward. Angles are in degrees.
namespace sightline {

/// Fixed rules in the manner of Arya (Lebeck et al., 2017): take the shortest straight move that clears every hazard
/// and stays in view, go back when there is room, and fade while there is no way out.
struct RulesTuning {
    double margin = 0.556;
    /// The price of leaving the present place, against that of standing far from the requested one.
    double stickiness = 0.679;
    /// Shares of the remaining way taken in one tick, when escaping and when going back.
    double escapeGain = 1.45;
    double returnGain = 0.293;
    /// The share of the change in velocity that is applied in one tick.
    double agility = 0.781;
    /// The opacity taken away while it hides a hazard.
    double fade = 1;
    /// How far it goes to clear other holograms as well.
    double courtesy = 2.91;
};

/// View management by forces: a spring to the requested place, and inverse-square repulsion across each gap.
struct ForceTuning {
    double spring = 0.468;
    double repulsion = 121;
    /// Added to each gap, which bounds the force at contact.
    double softening = 3.06;
    /// Nothing repels from further than this.
    double range = 11.2;
    double otherRepulsion = 110;
    double edgeRepulsion = 2.6;
    /// The share of the velocity that is lost in one tick.
    double damping = 0.268;
};

/// Optimisation in every frame: a grid of places, then a pattern search, scored on predicted cover and displacement.
struct SearchTuning {
    double margin = 0.463;
    double lookaheadSeconds = 0.632;
    /// Prices, against hiding a hazard whole: per 10° for the first two.
    double displacement = 0.0333;
    double travel = 0.0883;
    double crowding = 0.177;
    double gain = 0.633;
    double agility = 0.765;
    double fade = 1;
};

OutputPolicy rulesPolicy(const RulesTuning& tuning);
OutputPolicy forcePolicy(const ForceTuning& tuning);
OutputPolicy searchPolicy(const SearchTuning& tuning);

}  // namespace sightline
