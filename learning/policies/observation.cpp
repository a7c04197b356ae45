#include "learning/policies/observation.h"

#include <algorithm>
#include <cstring>

namespace sightline {
namespace {

using Probes = Eigen::Array<float, probeCount, 1>;
using ProbeMoves = Eigen::Matrix<float, probeCount, 3>;

constexpr float soonSeconds = 0.15F;
constexpr float laterSeconds = 0.7F;
/// More conflicts than this, of one kind, do not change the nearest gap at any probe often enough to matter.
constexpr std::size_t worstConflicts = 12;

/// Trial moves in degrees: right, up, away. The last is replaced by the move back to the requested place.
const ProbeMoves stencil =
    ProbeMoves{{0, 0, 0},  {3, 0, 0}, {-3, 0, 0}, {0, 3, 0},  {0, -3, 0},  {10, 0, 0}, {-10, 0, 0}, {0, 9, 0},
               {0, -9, 0}, {7, 6, 0}, {-7, 6, 0}, {7, -6, 0}, {-7, -6, 0}, {0, 0, 6},  {0, 0, -6},  {0, 0, 0}} *
    oneDegree;

/// Where each probe takes the hologram on one display.
struct ProbeShifts {
    Probes x;
    Probes y;
};

/// Keeps gaps of a few degrees apart, and brings all the others to ±1.
Probes squash(const Probes& gaps) {
    return gaps / (gaps.abs() + 4 * oneDegree);
}

void keepWorst(std::vector<Conflict>& conflicts) {
    if (conflicts.size() <= worstConflicts) return;
    thread_local std::vector<float> gaps;
    thread_local std::vector<float> sorted;
    gaps.clear();
    for (const Conflict& conflict : conflicts)
        gaps.push_back(std::min(conflict.gap(), conflict.after(laterSeconds).gap()));
    sorted = gaps;
    std::nth_element(sorted.begin(), sorted.begin() + worstConflicts - 1, sorted.end());
    std::size_t kept = 0;
    for (std::size_t index = 0; index < conflicts.size(); ++index) {
        if (gaps[index] <= sorted[worstConflicts - 1]) conflicts[kept++] = conflicts[index];
    }
    conflicts.resize(kept);
}

Probes nearestGaps(const std::vector<Conflict>& conflicts, const std::vector<ProbeShifts>& shifts, float seconds) {
    Probes nearest = Probes::Constant(1);
    for (const Conflict& conflict : conflicts) {
        const auto [sighting, offset, reach, offsetRate, reachRate] = conflict.after(seconds);
        const ProbeShifts& shift = shifts[sighting];
        nearest = nearest.min(((shift.x - offset.x()).abs() - reach.x()).max((shift.y - offset.y()).abs() - reach.y()));
    }
    return nearest;
}

/// The direction and speed of the hazard that comes closest, in the hologram's home angles.
Eigen::Array<float, 6, 1> worstHazard(const Surroundings& surroundings) {
    Eigen::Array<float, 6, 1> features = Eigen::Array<float, 6, 1>::Zero();
    for (const Conflict& conflict : surroundings.hazards) {
        const float gap = std::max(conflict.after(soonSeconds).gap(), 0.0F) / (4 * oneDegree);
        const float weight = 1 / (1 + gap * gap);
        const auto homeFromDisplay = surroundings.sightings[conflict.sighting].displayFromHome.transpose();
        features.head<3>() +=
            weight * (homeFromDisplay * (conflict.offset / conflict.reach).matrix().normalized()).array();
        features.tail<3>() += weight * (homeFromDisplay * conflict.offsetRate.matrix()).array() / (10 * oneDegree);
    }
    return features / (1 + features.abs() / 2);
}

/// How far it is, in each of the six directions, to the first place that is clear of every hazard.
Eigen::Array<float, 6, 1> escapes(const Surroundings& surroundings) {
    constexpr float margin = 1.5F * oneDegree;
    Eigen::Array<float, 6, 1> distances = Eigen::Array<float, 6, 1>::Zero();
    if (std::ranges::none_of(surroundings.hazards, [](const Conflict& hazard) { return hazard.gap() < margin; }))
        return distances;
    for (int direction = 0; direction < 6; ++direction) {
        distances[direction] = firstClearPlace({Eigen::Vector3f::Zero(), homeDirection(direction)}, 0,
                                               surroundings.hazards, surroundings.sightings, margin);
    }
    return 2 * distances / (distances + 10 * oneDegree);
}

}  // namespace

void observe(const Stage& stage, Views views, std::span<float> observations) {
    thread_local Surroundings surroundings;
    thread_local std::vector<ProbeShifts> shifts;
    for (std::size_t index = 0; index < stage.holograms.size(); ++index) {
        const StagedHologram& hologram = stage.holograms[index];
        survey(stage, index, views, surroundings);
        keepWorst(surroundings.hazards);
        keepWorst(surroundings.others);

        const Eigen::Vector3f displacement = hologram.inHomeAngles(hologram.displacement());
        ProbeMoves moves = stencil;
        moves.bottomRows<1>() = -displacement;
        Probes edges = Probes::Constant(1);
        shifts.clear();
        for (const Sighting& sighting : surroundings.sightings) {
            const ProbeShifts& shift =
                shifts.emplace_back(ProbeShifts{moves.lazyProduct(sighting.displayFromHome.row(0).transpose()),
                                                moves.lazyProduct(sighting.displayFromHome.row(1).transpose())});
            const Eigen::Array2f below = sighting.centre - sighting.lowest;
            const Eigen::Array2f above = sighting.highest - sighting.centre;
            edges = edges.min((below.x() + shift.x).min(above.x() - shift.x))
                        .min((below.y() + shift.y).min(above.y() - shift.y));
        }

        const Eigen::Array<float, 6, 1> hazard = worstHazard(surroundings);
        const float distance = hologram.worldFromHome.col(0).norm();
        const float clearance = hologram.boxWith(hologram.steered).clearance() / distance;
        const Observation observation{
            .hazardGapsSoon = squash(nearestGaps(surroundings.hazards, shifts, soonSeconds)),
            .hazardGapsLater = squash(nearestGaps(surroundings.hazards, shifts, laterSeconds)),
            .otherGaps = squash(nearestGaps(surroundings.others, shifts, soonSeconds)),
            .edgeGaps = squash(edges) - 0.5F,
            .hazardDirection = hazard.head<3>(),
            .hazardVelocity = hazard.tail<3>(),
            .escapes = escapes(surroundings),
            .groundClearance = std::min(clearance / (10 * oneDegree), 1.0F) - 1,
            .views = std::min<float>(surroundings.sightings.size(), 3) / 2 - 0.5F,
            .displacement = displacement.array() / (10 * oneDegree),
            .velocity = hologram.inHomeAngles(hologram.velocity).array() / (15 * oneDegree),
            .opacityChange = hologram.opacityChange,
            .scale = hologram.scale - 1,
            .requestedOpacity = hologram.requested.opacity - 1,
            .requestedScale = hologram.requested.scale - 1};
        std::memcpy(&observations[index * observationSize], &observation, sizeof observation);
    }
}

void toSteering(std::span<const float> actions, std::vector<Decision>& steering) {
    // Outputs within this of zero change nothing, so that a hologram which is in nobody's way keeps its look exactly.
    static constexpr float deadZone = 0.5F;
    constexpr float speedPerUnit = 30 * oneDegree;
    const auto beyondDeadZone = [](float action) { return action - std::clamp(action, -deadZone, deadZone); };
    steering.resize(actions.size() / actionSize);
    for (std::size_t index = 0; index < steering.size(); ++index) {
        const float* action = &actions[index * actionSize];
        steering[index] = {Eigen::Vector3f::Map(action) * speedPerUnit, 2 * beyondDeadZone(action[3]),
                           1 + beyondDeadZone(action[4])};
    }
}

}  // namespace sightline
