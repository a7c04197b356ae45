#include "scene/edit/waypoints.h"

#include <algorithm>

namespace sightline {
namespace {

/// A slider cannot be put on an exact time.
constexpr double playheadTolerance = 0.1;

Eigen::Vector3d withinWorld(const Eigen::Vector3d& position) {
    return position.cwiseMax(-maxCoordinate).cwiseMin(maxCoordinate);
}

}  // namespace

const Waypoint* waypointNear(const Entity& entity, double seconds) {
    const auto gap = [&](const Waypoint& point) { return std::abs(point.seconds - seconds); };
    const auto nearest = std::ranges::min_element(entity.path, {}, gap);
    return nearest != entity.path.end() && gap(*nearest) <= playheadTolerance ? &*nearest : nullptr;
}

void placeAt(Entity& entity, double seconds, const Eigen::Vector3d& position, const Angles& angles) {
    if (seconds <= (entity.path.empty() ? playheadTolerance : 0)) {
        entity.moveBy(position - entity.position);
        entity.position = withinWorld(position);
        entity.angles = angles;
    } else if (const Waypoint* near = waypointNear(entity, seconds)) {
        entity.path[near - entity.path.data()] = {near->seconds, withinWorld(position), angles};
    } else if (entity.path.size() < maxWaypoints) {
        const auto next = std::ranges::upper_bound(entity.path, seconds, {}, &Waypoint::seconds);
        entity.path.insert(next, {seconds, withinWorld(position), angles});
    }
}

double extendPath(Entity& entity) {
    Waypoint next = entity.path.empty() ? Waypoint{0, entity.position, entity.angles} : entity.path.back();
    if (next.seconds + 2 > maxSeconds || entity.path.size() >= maxWaypoints) return next.seconds;
    next.seconds += 2;
    next.position = withinWorld(next.position + toOrientation({next.angles.yaw, 0, 0}) * Eigen::Vector3d(0, 0, -2));
    entity.path.push_back(next);
    return next.seconds;
}

void followPoses(User& user, const std::vector<std::pair<double, Pose>>& head) {
    if (head.empty()) return;
    const auto& [start, first] = head.front();
    const Eigen::Quaterniond turn = toOrientation({user.angles.yaw - toAngles(first.orientation).yaw, 0, 0});
    user.angles = toAngles(turn * first.orientation);
    user.path.clear();
    // Ten waypoints a second follow a head closely enough, and fit five hours in a path.
    double due = 0.1;
    for (const auto& [time, pose] : head) {
        if (time - start < due - 1e-6) continue;
        if (time - start > maxSeconds || user.path.size() == maxWaypoints) break;
        due = time - start + 0.1;
        user.path.push_back({time - start, withinWorld(user.position + turn * (pose.position - first.position)),
                             toAngles(turn * pose.orientation)});
    }
}

}  // namespace sightline
