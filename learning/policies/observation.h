#pragma once

#include "learning/stage/conflicts.h"

// What the learned policy sees of one hologram, and what its outputs mean. docs/train.md lists every input.
namespace sightline {

inline constexpr int probeCount = 16;

/// A row of inputs, in order. Stored policies depend on it.
struct Observation {
    template <int Count>
    using Floats = Eigen::Array<float, Count, 1, Eigen::DontAlign>;

    /// At each trial move, the least gap over all views.
    Floats<probeCount> hazardGapsSoon;
    Floats<probeCount> hazardGapsLater;
    Floats<probeCount> otherGaps;
    Floats<probeCount> edgeGaps;
    Floats<3> hazardDirection;
    Floats<3> hazardVelocity;
    /// To a clear place: right, left, up, down, away and closer.
    Floats<6> escapes;
    float groundClearance;
    float views;
    Floats<3> displacement;
    Floats<3> velocity;
    float opacityChange;
    float scale;
    float requestedOpacity;
    float requestedScale;
};

inline constexpr int observationSize = sizeof(Observation) / sizeof(float);
static_assert(observationSize == 88);
inline constexpr int actionSize = 5;

/// Writes a row of `observationSize` for each hologram.
void observe(const Stage& stage, Views views, std::span<float> observations);

/// `actions` has a row of `actionSize` for each hologram.
void toSteering(std::span<const float> actions, std::vector<Decision>& steering);

}  // namespace sightline
