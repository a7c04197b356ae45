#include "learning/policies/baselines.h"
#include "learning/policies/per_hologram.h"

namespace sightline {
namespace {

constexpr float gridStep = 5 * oneDegree;
constexpr int refinements = 4;

/// About the share of the smaller of the two that is overlapped in `seconds`, with the hologram shifted on the display.
float predictedOverlap(const Conflict& conflict, const Sighting& sighting, const Eigen::Array2f& shift, float seconds) {
    const Conflict then = conflict.after(seconds);
    const Eigen::Array2f depth = then.reach - (then.offset - shift).abs();
    if ((depth <= 0).any()) return 0;
    const Eigen::Array2f smaller =
        2 * sighting.halfSize.min((conflict.reach - sighting.halfSize).max(oneDegree / 4)) + 1e-6F;
    return (depth / smaller).min(1).prod();
}

double priceOfMove(const Eigen::Vector3f& move, const StagedHologram& hologram, const Surroundings& surroundings,
                   const SearchTuning& tuning) {
    thread_local std::vector<Eigen::Array2f> shifts;
    shifts.clear();
    double price = (tuning.displacement * (hologram.inHomeAngles(hologram.displacement()) + move).norm() +
                    tuning.travel * move.norm()) /
                   (10 * oneDegree);
    for (const Sighting& sighting : surroundings.sightings) {
        shifts.emplace_back(sighting.displayFromHome * move);
        price += (sighting.beyondEdge(move).abs() / (4 * sighting.halfSize + 1e-6F)).min(0.5F).sum();
    }
    const auto overlapsAt = [&](const std::vector<Conflict>& conflicts, double seconds) {
        float sum = 0;
        for (const Conflict& conflict : conflicts) {
            sum += predictedOverlap(conflict, surroundings.sightings[conflict.sighting], shifts[conflict.sighting],
                                    static_cast<float>(seconds));
        }
        return sum;
    };
    const bool underground =
        (hologram.worldFromHome * move).y() < -hologram.boxWith(hologram.steered).clearance() - 0.01;
    return price + (underground || !surroundings.hasRoomFor(move) ? 10 : 0) +
           overlapsAt(surroundings.hazards, tickSeconds) + overlapsAt(surroundings.hazards, tuning.laterSeconds) +
           tuning.crowding * overlapsAt(surroundings.others, tickSeconds);
}

}  // namespace

OutputPolicy searchPolicy(const SearchTuning& tuning) {
    return perHologram(tuning, [tuning](const StagedHologram& hologram, const Surroundings& surroundings) {
        Eigen::Vector3f best = Eigen::Vector3f::Zero();
        double lowestPrice = priceOfMove(best, hologram, surroundings, tuning);
        const auto consider = [&](const Eigen::Vector3f& move) {
            const double price = priceOfMove(move, hologram, surroundings, tuning);
            if (price >= lowestPrice) return;
            lowestPrice = price;
            best = move;
        };
        const Eigen::Vector3f back = -hologram.inHomeAngles(hologram.displacement());
        for (int right = -3; right <= 3; ++right) {
            for (int up = -3; up <= 3; ++up) {
                for (int away = -1; away <= 1; ++away)
                    consider(back + Eigen::Vector3i(right, up, away).cast<float>() * gridStep);
            }
        }
        float step = gridStep;
        for (int round = 0; round < refinements; ++round) {
            step /= 2;
            for (int axis = 0; axis < 3; ++axis) {
                for (const float side : {-step, step}) consider(best + side * Eigen::Vector3f::Unit(axis));
            }
        }
        return steerBy(hologram, surroundings, best * tuning.gain, tuning.agility, tuning.fade);
    });
}

}  // namespace sightline
