#pragma once

#include "core/output/output_rule.h"
#include "privacy/sweep/sweep_result.h"
#include "privacy/sweep/sweep_settings.h"

namespace sightline {

/// Attacks the recordings under each mechanism at each level, and replays some of them in each world.
/// Every finished row is saved in `settings.out`, and rows that are there already are not measured again
/// unless their world or calibration has changed.
/// `update` gets the result so far, on the calling thread.
SweepResult runSweep(const SweepSettings& settings, const Progress& progress = {},
                     const std::function<void(const SweepResult&)>& update = {}, const OutputRule& rule = {"sweep"});

}  // namespace sightline
