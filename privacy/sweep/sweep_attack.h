#pragma once

#include "core/statistics/statistics.h"
#include "privacy/sweep/sweep_settings.h"

namespace sightline {

struct SweepAttack {
    std::string attacker;
    Estimate rate;
    double chance = 0;
    bool acrossRecordings = true;
    bool wholeRecordings = false;
};

/// Attacks `released`, which `defence` made of `raw`: across recordings, or within them if nobody has two. Nothing if
/// there is too little to attack.
std::optional<SweepAttack> attackForSweep(const Dataset& raw, const std::optional<DisturbSettings>& defence,
                                          const Dataset& released, AttackSettings settings, const Progress& progress);

}  // namespace sightline
