#include "learning/policies/observation.h"

#include <algorithm>

namespace sightline {
namespace {

/// More conflicts than this, of one kind, do not change the nearest gap at any probe often enough to matter.
constexpr std::size_t worstConflicts = 12;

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

/// Keeps gaps of a few degrees apart, and brings all the others to ±1.
constexpr float tellingGap = 4 * oneDegree;

Probes squash(const Probes& gaps) {
    return gaps / (gaps.abs() + tellingGap);
}

float squash(float gap) {
    return gap / (std::abs(gap) + tellingGap);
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

WaryObservation observeWarily(const Stage& stage, const Surroundings& surroundings, const ProbeSet& probes) {
    WaryObservation wary{.doubtfulGaps = squash(probes.gaps(surroundings.doubtful, soonSeconds)) - squash(1),
                         .room = (surroundings.room / (10 * oneDegree)).min(1) - 1,
                         .latency = std::min(4 * static_cast<float>(stage.perception.latencySeconds()), 1.5F),
                         .mayMiss = 0,
                         .horizonGap = 0,
                         .horizonSide = 0,
                         .acrossDisplay = 0};
    if (surroundings.horizons.empty()) return wary;
    const Conflict& nearest = *std::ranges::min_element(surroundings.horizons, {}, &Conflict::gap);
    wary.mayMiss = 1;
    wary.horizonGap = 2 * squash(nearest.gap());
    wary.horizonSide = 2 * squash(nearest.offset.y());
    wary.acrossDisplay = std::clamp(2 * surroundings.sightings[nearest.sighting].centre.x(), -2.0F, 2.0F);
    return wary;
}

}  // namespace

const std::vector<InputGroup>& inputGroups() {
    static const std::vector<InputGroup> groups = {
        {"gaps-soon", 0, 16},        {"gaps-later", 16, 16},     {"other-gaps", 32, 16}, {"edge-gaps", 48, 16},
        {"hazard-direction", 64, 3}, {"hazard-velocity", 67, 3}, {"escapes", 70, 6},     {"own-state", 76, 12},
        {"doubtful-gaps", 88, 16},   {"room", 104, 4},           {"sensor", 108, 2},     {"horizon", 110, 3}};
    return groups;
}

void observe(const Stage& stage, Views views, std::span<float> observations) {
    thread_local Surroundings surroundings;
    thread_local ProbeSet probes;
    for (std::size_t index = 0; index < stage.holograms.size(); ++index) {
        const StagedHologram& hologram = stage.holograms[index];
        survey(stage, index, views, surroundings);
        keepWorst(surroundings.hazards);
        keepWorst(surroundings.others);
        probes.aim(hologram, surroundings.sightings);

        const Eigen::Vector3f displacement = hologram.inHomeAngles(hologram.displacement());
        const Eigen::Array<float, 6, 1> hazard = worstHazard(surroundings);
        const float distance = hologram.worldFromHome.col(0).norm();
        const float clearance = hologram.boxWith(hologram.steered).clearance() / distance;
        const Observation observation{.hazardGapsSoon = squash(probes.gaps(surroundings.hazards, soonSeconds)),
                                      .hazardGapsLater = squash(probes.gaps(surroundings.hazards, laterSeconds)),
                                      .otherGaps = squash(probes.gaps(surroundings.others, soonSeconds)),
                                      .edgeGaps = squash(probes.edgeGaps()) - 0.5F,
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
        const std::size_t width = observations.size() / stage.holograms.size();
        // Both records are unpadded floats, as the header asserts.
        std::copy_n(reinterpret_cast<const float*>(&observation), observationSize, &observations[index * width]);
        if (width != waryObservationSize) continue;
        const WaryObservation wary = observeWarily(stage, surroundings, probes);
        std::copy_n(reinterpret_cast<const float*>(&wary), waryObservationSize - observationSize,
                    &observations[index * width + observationSize]);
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
