#pragma once

#include "privacy/attack/attack.h"
#include "privacy/audit/audit.h"

namespace sightline {

struct StrongestAttack {
    std::string attacker;
    /// The share of whole recordings named, across sessions.
    Estimate rate;
    double chance = 0;
};

/// The audit's headline for labelled recordings in memory. An empty `defence` is none. Nothing if too few people have
/// two sessions.
std::optional<StrongestAttack> strongestAttack(const Dataset& raw, const std::optional<DisturbSettings>& defence,
                                               const AuditSettings& settings = {}, const Progress& progress = {});

/// Each of `attack`'s rates from whichever attacker does best at it.
struct BestAttack {
    AttackResult result;
    /// Who gave the rate from whole recordings, or the one within recordings where that cannot be had.
    std::string attacker;
};

/// Adaptive if `released` is `training` itself, and otherwise oblivious. The details are the paper's forest's.
BestAttack bestAttack(const Dataset& training, const Dataset& released, AttackSettings settings,
                      const Progress& progress = {});

}  // namespace sightline
