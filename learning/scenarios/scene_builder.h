#pragma once

#include <functional>

#include "core/arithmetic/random.h"
#include "scene/model/scene.h"

// The vocabulary in which the built-in scenarios are written.
namespace sightline {

inline constexpr double episodeSeconds = 8;

struct Place {
    Eigen::Vector3d position = Eigen::Vector3d::Zero();
    double yaw = 0;
    double pitch = 0;
};

/// A place for each time in the episode.
using Motion = std::function<Place(double seconds)>;

/// Facing the way it goes. The yaw is random for something that stands still.
Motion straight(const Eigen::Vector3d& start, const Eigen::Vector3d& velocity, Random& random);
/// Keeps `offset` in the frame of `leader`.
Motion carriedBy(const Motion& leader, const Eigen::Vector3d& offset);
/// Adds a slow sway of up to `reach` metres along each axis and `yawDeg` of turn.
Motion swaying(const Motion& motion, const Eigen::Vector3d& reach, double yawDeg, Random& random);

/// A point between two corners.
inline Eigen::Vector3d within(Random& random, const Eigen::Vector3d& low, const Eigen::Vector3d& high) {
    return {random.uniform(low.x(), high.x()), random.uniform(low.y(), high.y()), random.uniform(low.z(), high.z())};
}

inline double eitherSign(Random& random, double size) {
    return random.chance(0.5) ? size : -size;
}

EntityId addUser(Scene& scene, const Motion& motion, double fovHorizontalDeg, double fovVerticalDeg);
RealObject& addObject(Scene& scene, ObjectShape shape, const Motion& motion);
Hologram& addHologram(Scene& scene, HologramShape shape, double scale, EntityId owner, bool shared,
                      const Motion& motion);

/// A hologram that only this user sees, locked to their head at `offset`.
Hologram& addHeadLocked(Scene& scene, HologramShape shape, double scale, const User& user,
                        const Eigen::Vector3d& offset);

Scene windshieldScene(Random& random);
Scene navigationScene(Random& random);
Scene messagesScene(Random& random);
Scene communityArtScene(Random& random);
Scene trafficScene(Random& random);
Scene indoorScene(Random& random);
Scene crowdScene(Random& random);

}  // namespace sightline
