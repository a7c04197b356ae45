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
    const StagedHologram& hologram = stage.holograms[index];
    for (int user = 0; user < std::ssize(stage.views); ++user) {
        const UserView& view = stage.views[user];
        if (!counts(views, hologram, user) || (view.steered[index].empty() && view.requested[index].empty())) continue;
        const int number = static_cast<int>(surroundings.sightings.size());
        const Sighting sighting = surroundings.sightings.emplace_back(sightingOf(stage, index, user));
        const Footprint& own = view.steered[index].empty() ? view.requested[index] : view.steered[index];
        const Eigen::Array2f ownRate = centreRate(view.requested[index]);

        for (std::size_t object = 0; object < stage.objects.size(); ++object) {
            const MovingFootprint& footprint = view.objects[object];
            if (footprint.empty()) continue;
            const bool endangered = stage.objects[object].hazard && own.mayHide(footprint);
            if (!endangered && footprint.farthest > own.nearest) continue;
            (endangered ? surroundings.hazards : surroundings.others)
                .push_back({number, footprint.centre() - sighting.centre, footprint.halfSize() + sighting.halfSize,
                            centreRate(footprint) - ownRate, (footprint.highRate - footprint.lowRate) / 2});
        }
        for (std::size_t other = 0; other < stage.holograms.size(); ++other) {
            const Footprint& footprint = view.steered[other];
            if (other == index || footprint.empty() || outranks(hologram, stage.holograms[other], user)) continue;
            if (stage.holograms[other].requested.opacity < faintOpacity) continue;
            surroundings.others.push_back({number, footprint.centre() - sighting.centre,
                                           footprint.halfSize() + sighting.halfSize,
                                           centreRate(view.requested[other]) - ownRate, Eigen::Array2f::Zero()});
        }
    }
}

}  // namespace sightline
