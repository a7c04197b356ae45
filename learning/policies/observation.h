#pragma once

#include "learning/policies/probes.h"

// What the learned policy sees of one hologram, and what its outputs mean. docs/train.md lists every input.
namespace sightline {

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

/// The further inputs of a policy that is trained on imperfect perception.
struct WaryObservation {
    /// At each trial move, the least gap to hazards that are too faint to be believed, less 1.
    Observation::Floats<probeCount> doubtfulGaps;
    /// Right, left, up and down.
    Observation::Floats<4> room;
    float latency;
    /// These are 0 with perfect perception, which misses nothing.
    float mayMiss;
    float horizonGap;
    float horizonSide;
    float acrossDisplay;
};

inline constexpr int observationSize = sizeof(Observation) / sizeof(float);
static_assert(observationSize == 88);
inline constexpr int waryObservationSize = observationSize + sizeof(WaryObservation) / sizeof(float);
static_assert(waryObservationSize == 113);
inline constexpr int actionSize = 5;

/// A named run of inputs.
struct InputGroup {
    std::string name;
    int first;
    int count;
};

/// All `waryObservationSize` inputs, in order.
const std::vector<InputGroup>& inputGroups();

/// Writes a row for each hologram. The size of `observations` says whether rows are of `observationSize` or of
/// `waryObservationSize`.
void observe(const Stage& stage, Views views, std::span<float> observations);

/// `actions` has a row of `actionSize` for each hologram.
void toSteering(std::span<const float> actions, std::vector<Decision>& steering);

}  // namespace sightline
