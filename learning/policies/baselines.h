#pragma once

#include "learning/policies/output_policy.h"

// The policies that need no training. They perceive what a learned one does, and have the same limits. Angles are in
// degrees.
namespace sightline {

/// How every baseline widens what it keeps clear of.
struct Caution {
    /// A hazard takes up all that it will sweep over in this time.
    double lookaheadSeconds;
    double margin;
    /// Doubtful tracks count from this confidence on.
    double leastConfidence;
    /// It also keeps off the strip along the horizon, but for this much on either side.
    double horizonSlack;
};

/// Fixed rules in the manner of Arya (Lebeck et al., 2017): take the shortest straight move that clears every hazard
/// and stays in view, go back when there is room, and fade while there is no way out.
struct RulesTuning : Caution {
    /// The price of leaving the present place, against that of standing far from the requested one.
    double stickiness;
    /// Shares of the remaining way taken in one tick, when escaping and when going back.
    double escapeGain;
    double returnGain;
    /// The share of the change in velocity that is applied in one tick.
    double agility;
    /// The opacity taken away while it hides a hazard.
    double fade;
    /// How far it goes to clear other holograms as well.
    double courtesy;
};

/// View management by forces: a spring to the requested place, and inverse-square repulsion across each gap.
struct ForceTuning : Caution {
    double spring;
    double repulsion;
    /// Added to each gap, which bounds the force at contact.
    double softening;
    /// Nothing repels from further than this.
    double range;
    double otherRepulsion;
    double edgeRepulsion;
    /// The share of the velocity that is lost in one tick.
    double damping;
};

/// Optimisation in every frame: a grid of places, then a pattern search, scored on predicted cover and displacement.
struct SearchTuning : Caution {
    /// Cover is priced at the next tick and at this time.
    double laterSeconds;
    /// Prices, against hiding a hazard whole: per 10° for the first two.
    double displacement;
    double travel;
    double crowding;
    double gain;
    double agility;
    double fade;
};

/// Heads for the cheapest of the network's own probes.
struct GreedyTuning : Caution {
    /// A gap costs from this size down, and its nominal price at minus this.
    double softness;
    /// Prices, against that of the gap to hazards soon: per 10° for the first two.
    double displacement;
    double travel;
    double later;
    double crowding;
    double edge;
    double gain;
    double agility;
    double fade;
};

OutputPolicy rulesPolicy(const RulesTuning& tuning);
OutputPolicy forcePolicy(const ForceTuning& tuning);
OutputPolicy searchPolicy(const SearchTuning& tuning);
OutputPolicy greedyPolicy(const GreedyTuning& tuning);

/// One tuning for perfect perception, and one for any other.
template <typename Tuning>
struct Tunings {
    Tuning perfect;
    Tuning imperfect;
};

/// As the `baselineTuning` benchmark finds them.
extern const Tunings<RulesTuning> rulesTunings;
extern const Tunings<ForceTuning> forceTunings;
extern const Tunings<SearchTuning> searchTunings;
extern const Tunings<GreedyTuning> greedyTunings;

}  // namespace sightline
