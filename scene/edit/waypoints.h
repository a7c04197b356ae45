#pragma once

#include "scene/model/scene.h"

namespace sightline {

/// The waypoint that the playhead is on, or null.
const Waypoint* waypointNear(const Entity& entity, double seconds);

/// Puts the entity there at that time. One with no path, or at time 0, moves with its whole path.
/// Otherwise this sets a waypoint.
void placeAt(Entity& entity, double seconds, const Eigen::Vector3d& position, const Angles& angles);

/// Adds a waypoint two seconds after the last and a walk further on, and returns its time.
double extendPath(Entity& entity);

/// Makes the user retrace `head`, which starts where the user stands and faces as they do. Heights are kept relative
/// to the recording's first pose.
void followPoses(User& user, const std::vector<std::pair<double, Pose>>& head);

}  // namespace sightline
