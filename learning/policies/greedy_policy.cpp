#include "learning/policies/per_hologram.h"
#include "learning/policies/probes.h"

namespace sightline {

OutputPolicy greedyPolicy(const GreedyTuning& tuning) {
    return perHologram(tuning, [tuning](const StagedHologram& hologram, const Surroundings& surroundings) {
        thread_local ProbeSet probes;
        probes.aim(hologram, surroundings.sightings);
        const auto softness = static_cast<float>(tuning.softness) * oneDegree;
        // It keeps rising with the overlap, so that a probe which gets only partly clear is still preferred.
        const auto priceOf = [&](const Probes& gaps) -> Probes {
            return ((softness - gaps) / (2 * softness)).max(0).sqrt();
        };
        const Eigen::RowVector3f displacement = hologram.inHomeAngles(hologram.displacement());
        Probes prices =
            priceOf(probes.gaps(surroundings.hazards, soonSeconds)) +
            float(tuning.later) * priceOf(probes.gaps(surroundings.hazards, laterSeconds)) +
            float(tuning.crowding) * priceOf(probes.gaps(surroundings.others, soonSeconds)) +
            float(tuning.edge) * priceOf(probes.edgeGaps() + softness) +
            (float(tuning.displacement) * (probes.moves().rowwise() + displacement).rowwise().norm().array() +
             float(tuning.travel) * probes.moves().rowwise().norm().array()) /
                (10 * oneDegree);
        const float clearance = hologram.boxWith(hologram.steered).clearance();
        for (int probe = 0; probe < probeCount; ++probe) {
            const Eigen::Vector3f move = probes.moves().row(probe);
            if (!surroundings.hasRoomFor(move) || (hologram.worldFromHome * move).y() < -clearance - 0.01)
                prices[probe] += 10;
        }
        int best = 0;
        prices.minCoeff(&best);
        return steerBy(hologram, surroundings, probes.moves().row(best) * float(tuning.gain), tuning.agility,
                       tuning.fade);
    });
}

}  // namespace sightline
