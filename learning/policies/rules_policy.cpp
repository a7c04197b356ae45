#include <optional>

#include "learning/policies/baselines.h"
#include "learning/policies/per_hologram.h"

namespace sightline {
namespace {

/// The move to the first place on a way that clears the hazards, and other holograms too if that is not much further.
std::optional<Eigen::Vector3f> clearMove(const Surroundings& surroundings, const Way& way, const RulesTuning& tuning) {
    const auto pastHazards = [&](float distance) {
        return firstClearPlace(way, distance, surroundings.hazards, surroundings.sightings, 0);
    };
    const auto moveBy = [&](float distance) -> std::optional<Eigen::Vector3f> {
        const Eigen::Vector3f move = way.start + distance * way.direction;
        const auto staysInView = [&](const Sighting& sighting) {
            return (sighting.beyondEdge(move).abs() <= sighting.halfSize / 2).all();
        };
        if (distance < maxOffset && surroundings.hasRoomFor(move) &&
            std::ranges::all_of(surroundings.sightings, staysInView))
            return move;
        return std::nullopt;
    };
    const float safe = pastHazards(0);
    const float polite = pastHazards(firstClearPlace(way, safe, surroundings.others, surroundings.sightings, 0));
    return polite < safe + tuning.courtesy * oneDegree && moveBy(polite) ? moveBy(polite) : moveBy(safe);
}

}  // namespace

OutputPolicy rulesPolicy(const RulesTuning& tuning) {
    return perHologram(tuning, [tuning](const StagedHologram& hologram, const Surroundings& surroundings) {
        const Eigen::Vector3f back = -hologram.inHomeAngles(hologram.displacement());
        const float clearance = hologram.boxWith(hologram.steered).clearance();
        Eigen::Vector3f best = Eigen::Vector3f::Zero();
        double lowestPrice = std::numeric_limits<double>::infinity();
        for (const Eigen::Vector3f& start : {back, Eigen::Vector3f(0, 0, 0)}) {
            for (int direction = 0; direction < 6; ++direction) {
                const std::optional<Eigen::Vector3f> move =
                    clearMove(surroundings, {start, homeDirection(direction)}, tuning);
                if (!move || (hologram.worldFromHome * *move).y() < -clearance - 0.01) continue;
                // Going back is free, or stickiness would keep it away for good.
                const double travel = *move == back ? 0 : move->norm();
                const double price = (*move - back).norm() + tuning.stickiness * travel;
                if (price < lowestPrice) {
                    lowestPrice = price;
                    best = *move;
                }
            }
        }
        const bool crowded =
            std::ranges::any_of(surroundings.hazards, [&](const Conflict& hazard) { return hazard.gap() < 0; });
        return steerBy(hologram, surroundings, best * (crowded ? tuning.escapeGain : tuning.returnGain), tuning.agility,
                       tuning.fade);
    });
}

}  // namespace sightline
