#pragma once

#include "learning/stage/stage.h"

// What a hologram's home user perceives, as plain boxes, for a policy that should find its own features.
namespace sightline {

/// A box on the display, in tangents of the angles to the right and up.
struct BoxRow {
    /// 0 for a row that is unused.
    float present;
    float hazard;
    float confidence;
    /// The hologram's own is from the display's middle, and an object's from the hologram.
    std::array<float, 2> centre;
    std::array<float, 2> halfSize;
    /// Per second.
    std::array<float, 2> velocity;
    /// 1 / (1 + metres).
    float nearness;
    /// For the hologram: how far it has been moved. For an object: how fast its half size grows.
    std::array<float, 2> change;
};

/// The hologram, then the objects with the least gap to it.
inline constexpr int observedBoxes = 9;
inline constexpr int boxObservationSize = observedBoxes * sizeof(BoxRow) / sizeof(float);

/// Writes a row of `boxObservationSize` for each hologram.
void observeBoxes(const Stage& stage, std::span<float> observations);

}  // namespace sightline
