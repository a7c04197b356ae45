#pragma once

#include "learning/stage/conflicts.h"

namespace sightline {

inline constexpr int probeCount = 16;

/// The two times ahead at which gaps are predicted.
inline constexpr float soonSeconds = 0.15F;
inline constexpr float laterSeconds = 0.7F;

/// A value for each probe.
using Probes = Eigen::Array<float, probeCount, 1>;

/// A fixed set of trial moves around one hologram, and how clear each would be. The last goes back to the requested
/// place.
class ProbeSet {
public:
    /// Starts afresh, keeping the memory.
    void aim(const StagedHologram& hologram, std::span<const Sighting> sightings);

    /// A row for each: right, up and away.
    [[nodiscard]] const Eigen::Matrix<float, probeCount, 3>& moves() const { return moves_; }
    /// The least over all views and conflicts, in `seconds`, and at most 1.
    [[nodiscard]] Probes gaps(const std::vector<Conflict>& conflicts, float seconds) const;
    [[nodiscard]] const Probes& edgeGaps() const { return edges_; }

private:
    /// Where each probe takes the hologram on one display.
    struct Shifts {
        Probes x;
        Probes y;
    };

    Eigen::Matrix<float, probeCount, 3> moves_;
    std::vector<Shifts> shifts_;
    Probes edges_;
};

}  // namespace sightline
