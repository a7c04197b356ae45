#include "learning/policies/baselines.h"
#include "learning/policies/per_hologram.h"

namespace sightline {
namespace {

/// In degrees a second, along the home axes.
Eigen::Vector3f repulsionFrom(const std::vector<Conflict>& conflicts, const Surroundings& surroundings, double strength,
                              const ForceTuning& tuning) {
    const auto inverseSquare = [&](double gap) {
        return strength / ((gap + tuning.softening) * (gap + tuning.softening));
    };
    Eigen::Vector3f force = Eigen::Vector3f::Zero();
    for (const Conflict& conflict : conflicts) {
        const double gap = std::max(conflict.gap(), 0.0F) / oneDegree;
        if (gap >= tuning.range) continue;
        // The small bias lifts a hologram that is dead centre, where the force has no direction.
        const Eigen::Vector2f away =
            (Eigen::Array2f(0, 1e-3F) - conflict.offset / conflict.reach).matrix().normalized();
        force += surroundings.sightings[conflict.sighting].displayFromHome.transpose() * away *
                 (inverseSquare(gap) - inverseSquare(tuning.range));
    }
    return force;
}

}  // namespace

OutputPolicy forcePolicy(const ForceTuning& tuning) {
    return perHologram(tuning, [tuning](const StagedHologram& hologram, const Surroundings& surroundings) {
        Eigen::Vector3f force = repulsionFrom(surroundings.hazards, surroundings, tuning.repulsion, tuning) +
                                repulsionFrom(surroundings.others, surroundings, tuning.otherRepulsion, tuning);
        force = force * oneDegree - hologram.inHomeAngles(hologram.displacement()) * tuning.spring;
        for (const Sighting& sighting : surroundings.sightings) {
            force += sighting.displayFromHome.transpose() * -sighting.beyondEdge().matrix() * tuning.edgeRepulsion;
        }
        return Decision{hologram.inHomeAngles(hologram.velocity) * (1 - tuning.damping) + force};
    });
}

}  // namespace sightline
