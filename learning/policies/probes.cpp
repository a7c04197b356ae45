#include "learning/policies/probes.h"

namespace sightline {
namespace {

/// Trial moves in degrees: right, up, away.
const Eigen::Matrix<float, probeCount, 3> stencil =
    Eigen::Matrix<float, probeCount, 3>{{0, 0, 0},   {3, 0, 0}, {-3, 0, 0}, {0, 3, 0}, {0, -3, 0}, {10, 0, 0},
                                        {-10, 0, 0}, {0, 9, 0}, {0, -9, 0}, {7, 6, 0}, {-7, 6, 0}, {7, -6, 0},
                                        {-7, -6, 0}, {0, 0, 6}, {0, 0, -6}, {0, 0, 0}} *
    oneDegree;

}  // namespace

void ProbeSet::aim(const StagedHologram& hologram, std::span<const Sighting> sightings) {
    moves_ = stencil;
    moves_.bottomRows<1>() = -hologram.inHomeAngles(hologram.displacement());
    edges_ = Probes::Constant(1);
    shifts_.clear();
    for (const Sighting& sighting : sightings) {
        const Shifts& shift =
            shifts_.emplace_back(Shifts{moves_.lazyProduct(sighting.displayFromHome.row(0).transpose()),
                                        moves_.lazyProduct(sighting.displayFromHome.row(1).transpose())});
        const Eigen::Array2f below = sighting.centre - sighting.lowest;
        const Eigen::Array2f above = sighting.highest - sighting.centre;
        edges_ = edges_.min((below.x() + shift.x).min(above.x() - shift.x))
                     .min((below.y() + shift.y).min(above.y() - shift.y));
    }
}

Probes ProbeSet::gaps(const std::vector<Conflict>& conflicts, float seconds) const {
    Probes nearest = Probes::Constant(1);
    for (const Conflict& conflict : conflicts) {
        const Conflict then = conflict.after(seconds);
        const Shifts& shift = shifts_[conflict.sighting];
        nearest = nearest.min(((shift.x - then.offset.x()).abs() - then.reach.x())
                                  .max((shift.y - then.offset.y()).abs() - then.reach.y()));
    }
    return nearest;
}

}  // namespace sightline
