#include "learning/stage/conflicts.h"

#include <algorithm>

namespace sightline {
namespace {

/// A hologram fainter than this is not worth making way for.
constexpr float faintOpacity = 0.2F;

Sighting sightingOf(const Stage& stage, std::size_t index, int user) {
    const StagedHologram& hologram = stage.holograms[index];
    const UserView& view = stage.views[user];
    const Footprint& requested = view.requested[index];
    // Moved far off the display it has no footprint, and the policy must still find the way back.
    const Footprint& steered = view.steered[index].empty() ? requested : view.steered[index];
    Eigen::Vector3f point = view.eye.toView(hologram.boxWith(hologram.steered).centre);
    point.z() = std::max(point.z(), 0.3F);
    const Eigen::Vector2f direction = point.head<2>() / point.z();
    const Eigen::Matrix3f viewFromHome = view.eye.viewFromWorld * hologram.worldFromHome;

    Sighting sighting;
    sighting.user = user;
    sighting.centre = view.steered[index].empty() ? direction.array() : steered.centre();
    sighting.halfSize = steered.halfSize();
    const Eigen::Array2f inside = (view.eye.halfView - sighting.halfSize).max(0);
    const bool wanted = requested.within(view.eye).area() > 0;
    const Eigen::Array2f anywhere = Eigen::Array2f::Constant(100);
    sighting.lowest = wanted ? Eigen::Array2f(requested.centre().min(-inside)) : -anywhere;
    sighting.highest = wanted ? Eigen::Array2f(requested.centre().max(inside)) : anywhere;
    sighting.displayFromHome = (viewFromHome.topRows<2>() - direction * viewFromHome.row(2)) / point.z();
    return sighting;
}

Eigen::Array2f centreRate(const MovingFootprint& footprint) {
    return (footprint.lowRate + footprint.highRate) / 2;
}

Conflict horizonConflict(const Eye& eye, const Sighting& sighting, int number) {
    // The strip holds anything this tall that is this far or further, where detectors begin to miss people.
    constexpr float distance = 30;
    constexpr float height = 2;
    const Eigen::Vector3f up = eye.viewFromWorld.col(1);
    const float horizon = -(up.z() + up.x() * sighting.centre.x()) / std::max(up.y(), 0.1F);
    const float middle =
        horizon + (height / 2 - std::clamp(static_cast<float>(eye.position.y()), 0.0F, height)) / distance;
    return {number,
            {0, middle - sighting.centre.y()},
            {100, height / 2 / distance + sighting.halfSize.y()},
            Eigen::Array2f::Zero(),
            Eigen::Array2f::Zero()};
}

Eigen::Array4f roomAround(const Stage& stage, const StagedHologram& hologram) {
    Eigen::Array4f room = Eigen::Array4f::Constant(2 * maxOffset);
    if (stage.walls.empty() && hologram.offsetLimit >= maxOffset) return room;
    const Eigen::Vector3f now = hologram.displacement();
    for (int direction = 0; direction < 4; ++direction) {
        const Eigen::Vector3f far = now + hologram.worldFromHome * homeDirection(direction) * maxOffset;
        room[direction] =
            std::max(hologram.inHomeAngles(allowedDisplacement(stage, hologram, far, hologram.steered.scale) - now)
                         .dot(homeDirection(direction)),
                     0.0F);
    }
    return room;
}

}  // namespace

float firstClearPlace(const Way& way, float distance, std::span<const Conflict> conflicts,
                      std::span<const Sighting> sightings, float margin) {
    thread_local std::vector<std::pair<float, float>> blocked;
    blocked.clear();
    for (const Conflict& conflict : conflicts) {
        const Sighting& sighting = sightings[conflict.sighting];
        const Eigen::Array2f offset = conflict.offset - (sighting.displayFromHome * way.start).array();
        const Eigen::Array2f along = sighting.displayFromHome * way.direction;
        const Eigen::Array2f slowness = (along.abs() < 1e-6F).select(1e-6F, along).inverse();
        const Eigen::Array2f halfLength = (conflict.reach + margin) * slowness.abs();
        const float from = (offset * slowness - halfLength).maxCoeff();
        const float to = (offset * slowness + halfLength).minCoeff();
        if (to > std::max(from, distance)) blocked.emplace_back(from, to);
    }
    std::ranges::sort(blocked);
    for (const auto& [from, to] : blocked) {
        if (from < distance) distance = std::max(distance, to);
    }
    return distance;
}

void survey(const Stage& stage, std::size_t index, Views views, Surroundings& surroundings) {
    surroundings.sightings.clear();
    surroundings.hazards.clear();
    surroundings.others.clear();
    surroundings.doubtful.clear();
    surroundings.horizons.clear();
    stage.progress.throwIfCancelled();
    const StagedHologram& hologram = stage.holograms[index];
    for (int user = 0; user < std::ssize(stage.views); ++user) {
        const UserView& view = stage.views[user];
        if (!counts(views, hologram, user) || (view.steered[index].empty() && view.requested[index].empty())) continue;
        const int number = static_cast<int>(surroundings.sightings.size());
        const Sighting sighting = surroundings.sightings.emplace_back(sightingOf(stage, index, user));
        const Footprint& own = view.steered[index].empty() ? view.requested[index] : view.steered[index];
        const Eigen::Array2f ownRate = centreRate(view.requested[index]);

        view.nearObjects.forEachNear(sighting.centre.x(), [&](std::size_t object) {
            const SeenObject& seen = view.objects[object];
            const bool endangered = seen.hazard && own.mayHide(seen);
            const bool believed = seen.confidence >= believedConfidence;
            if (!endangered && (seen.farthest > own.nearest || !seen.blocksView || !believed)) return;
            (!endangered ? surroundings.others
             : believed  ? surroundings.hazards
                         : surroundings.doubtful)
                .push_back({number, seen.centre() - sighting.centre, seen.halfSize() + sighting.halfSize,
                            centreRate(seen) - ownRate, (seen.highRate - seen.lowRate) / 2, seen.confidence});
        });
        view.nearHolograms.forEachNear(sighting.centre.x(), [&](std::size_t other) {
            const StagedHologram& rival = stage.holograms[other];
            if (other == index || outranks(hologram, rival, user) || rival.requested.opacity < faintOpacity) return;
            const Footprint& footprint = view.steered[other];
            surroundings.others.push_back({number, footprint.centre() - sighting.centre,
                                           footprint.halfSize() + sighting.halfSize,
                                           centreRate(view.requested[other]) - ownRate, Eigen::Array2f::Zero()});
        });
        if (stage.perception.kind != PerceptionKind::Perfect)
            surroundings.horizons.push_back(horizonConflict(view.eye, sighting, number));
    }
    surroundings.room = roomAround(stage, hologram);
    surroundings.hiding =
        std::ranges::any_of(surroundings.hazards, [](const Conflict& hazard) { return hazard.gap() < 0; });
}

}  // namespace sightline
