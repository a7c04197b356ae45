#pragma once

#include "learning/stage/conflicts.h"

// What the learned policy sees of one hologram, and what its outputs mean. docs/train.md lists every input.
namespace sightline {

inline constexpr int probeCount = 16;
inline constexpr int observationSize = 4 * probeCount + 24;
inline constexpr int actionSize = 5;

/// Writes a row of `observationSize` for each hologram.
void observe(const Stage& stage, Views views, std::span<float> observations);

/// `actions` has a row of `actionSize` for each hologram.
void toSteering(std::span<const float> actions, std::vector<Decision>& steering);

}  // namespace sightline
