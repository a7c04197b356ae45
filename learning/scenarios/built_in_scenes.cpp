// The paper's four settings, as synthetic scenes. Streets run along −Z. Lists in braces are evaluated in order, and
// other draws have a statement each, so that every compiler makes the same scene from a seed.
#include "learning/scenarios/scene_builder.h"

namespace sightline {
namespace {

using Eigen::Vector3d;

constexpr double laneWidth = 3.3;
const Vector3d atRest = Vector3d::Zero();

Vector3d northwards(double speed) {
    return {0, 0, -speed};
}

/// A hologram that travels ahead of someone, somewhere between two corners of their frame.
void addCarried(Scene& scene, HologramShape shape, double scale, EntityId owner, bool shared, const Motion& body,
                const std::array<Vector3d, 2>& corners, Random& random) {
    const Motion carried = carriedBy(body, within(random, corners[0], corners[1]));
    const Motion drifting = swaying(carried, Vector3d(0.04, 0.01, 0) * -corners[1].z(), 0, random);
    addHologram(scene, shape, scale * random.uniform(0.85, 1.15), owner, shared, drifting);
}

/// Someone walking along a pavement from `origin`, with what they must watch out for. Returns the user and their body.
std::pair<EntityId, Motion> addWalker(Scene& scene, const Vector3d& origin, double heading, Random& random) {
    const Eigen::AngleAxisd worldFromStreet(radians(heading), Vector3d::UnitY());
    const auto along = [&](const Vector3d& start, const Vector3d& velocity) {
        return straight(origin + worldFromStreet * start, worldFromStreet * velocity, random);
    };
    const Vector3d eye{0, random.uniform(1.5, 1.75), 0};
    const double speed = random.uniform(0.8, 1.3);
    const Motion body = swaying(along(eye, northwards(speed)), {0.2, 0, 0}, 3, random);
    const EntityId user = addUser(scene, swaying(body, atRest, 6, random), 70, 45);

    // Where something stands that the walker reaches only after the episode.
    const double ahead = -speed * episodeSeconds;
    addObject(scene, ObjectShape::Bin, along(within(random, {-1, 0, ahead - 5}, {1, 0, ahead - 2.5}), atRest));
    const double side = eitherSign(random, 1);
    addObject(scene, ObjectShape::Bin, along(within(random, {1.2 * side, 0, -12}, {2 * side, 0, -6}), atRest));
    addObject(scene, ObjectShape::Sign, along(within(random, {-1.6 * side, 0, -18}, {-2.4 * side, 0, -9}), atRest));
    const Vector3d companion = within(random, {-1.2, 0, -9}, {1.2, 0, -6});
    addObject(scene, ObjectShape::Pedestrian,
              along(companion, within(random, {-0.25, 0, -speed - 0.2}, {0.25, 0, -speed + 0.2})));
    if (random.chance(0.6)) {
        const Vector3d kerb = within(random, {3 * side, 0, ahead - 7}, {7 * side, 0, ahead - 3});
        addObject(scene, ObjectShape::Pedestrian, along(kerb, {-side * random.uniform(0.8, 1.5), 0, 0}));
    }
    if (random.chance(0.6)) {
        const Vector3d road = within(random, {-12 * side, 0, ahead - 16}, {-30 * side, 0, ahead - 10});
        addObject(scene, ObjectShape::Car, along(road, {side * random.uniform(4, 7), 0, 0}));
    }
    return {user, body};
}

}  // namespace

Scene windshieldScene(Random& random) {
    Scene scene;
    const double speed = random.uniform(7, 12);
    const Motion car = swaying(straight({0, 1.3, 0}, northwards(speed), random), {0.4, 0, 0}, 2, random);
    const EntityId driver = addUser(scene, car, 60, 32);

    const auto addTraffic = [&](const Vector3d& start, double ownSpeed, double weaving) {
        const Motion driving = straight(start, northwards(ownSpeed), random);
        addObject(scene, ObjectShape::Car, swaying(driving, {weaving, 0, 1}, 1, random));
    };
    const Vector3d leader = within(random, {-0.5, 0, -20}, {0.5, 0, -14});
    addTraffic(leader, speed + random.uniform(-0.4, 0.6), 1.2);
    const Vector3d neighbour = within(random, {laneWidth, 0, -32}, {laneWidth, 0, -16});
    if (random.chance(0.7)) addTraffic(neighbour, speed + random.uniform(-1.5, 1.5), 0.3);
    const Vector3d oncoming = within(random, {-laneWidth, 0, -170}, {-laneWidth, 0, -60});
    addTraffic(oncoming, -random.uniform(6, 10), 0.2);
    const double route = -speed * episodeSeconds;
    addObject(scene, ObjectShape::Sign, straight(within(random, {5.4, 0, route - 15}, {6.2, 0, -30}), atRest, random));
    const Vector3d kerb = within(random, {5, 0, route - 30}, {9, 0, route - 14});
    addObject(scene, ObjectShape::Pedestrian, straight(kerb, {-random.uniform(0.8, 1.5), 0, 0}, random));

    addCarried(scene, HologramShape::Advert, 1, driver, false, car, {{{-0.5, -0.4, -6.5}, {0.5, 0.1, -5.5}}}, random);
    addCarried(scene, HologramShape::Arrow, 0.9, driver, false, car, {{{-1.6, -0.8, -7}, {1.6, -0.3, -6}}}, random);
    if (random.chance(0.6)) {
        addCarried(scene, HologramShape::Message, 1, driver, false, car, {{{-1.8, -0.3, -5.5}, {1.8, 0.6, -4.5}}},
                   random);
    }
    return scene;
}

Scene navigationScene(Random& random) {
    Scene scene;
    const auto [user, body] = addWalker(scene, atRest, 0, random);
    addCarried(scene, HologramShape::Arrow, 0.7, user, false, body, {{{-0.3, -0.6, -3.2}, {0.3, -0.3, -2.6}}}, random);
    addCarried(scene, HologramShape::Advert, 0.65, user, false, body, {{{-0.7, -0.5, -3.6}, {0.7, -0.1, -3}}}, random);
    if (random.chance(0.6)) {
        addCarried(scene, HologramShape::Message, 0.7, user, false, body, {{{-0.9, -0.4, -2.8}, {0.9, 0.2, -2.4}}},
                   random);
    }
    return scene;
}

Scene messagesScene(Random& random) {
    Scene scene;
    // They walk away from each other, so neither sees the other's street.
    const std::array walkers = {addWalker(scene, {0, 0, -100}, 0, random), addWalker(scene, {0, 0, 100}, 180, random)};
    for (std::size_t index = 0; index < walkers.size(); ++index) {
        const auto& [user, body] = walkers[index];
        const EntityId sender = walkers[1 - index].first;
        addCarried(scene, HologramShape::Arrow, 0.6, user, false, body, {{{-0.4, -0.6, -3.4}, {0.4, -0.2, -3}}},
                   random);
        for (int count = 1 + random.below(2); count > 0; --count) {
            addCarried(scene, HologramShape::Message, 1, sender, true, body, {{{-0.5, -0.5, -2.9}, {0.5, -0.1, -2.5}}},
                       random);
        }
    }
    return scene;
}

Scene communityArtScene(Random& random) {
    Scene scene;
    const auto around = [](double bearingDeg, double radius, double height) {
        return Vector3d(radius * std::sin(radians(bearingDeg)), height, radius * std::cos(radians(bearingDeg)));
    };
    // The users stroll round the middle of a crossing, where the art is.
    std::vector<Place> midway;
    double bearing = random.uniform(0, 360);
    for (int count = random.chance(0.35) ? 3 : 2; count > 0; --count) {
        bearing += random.uniform(60, 100);
        const Vector3d stroll{random.uniform(7.5, 9.5), random.uniform(1.5, 1.75), random.uniform(-2.5, 2.5)};
        const Motion circling = [=](double seconds) {
            const double now = bearing + stroll.z() * (seconds - episodeSeconds / 2);
            return Place{around(now, stroll.x(), stroll.y()), now};
        };
        addUser(scene, swaying(circling, {0.15, 0, 0.15}, 6, random), 70, 45);
        midway.push_back(circling(episodeSeconds / 2));
    }
    for (int index = 0, count = 2 + random.below(2); index < count; ++index) {
        const User& owner = scene.users[index % scene.users.size()];
        const Place place{around(120.0 * index, 1, 0) + within(random, {-0.3, 1, -0.3}, {0.3, 1.4, 0.3}),
                          owner.angles.yaw};
        const Motion floating = swaying([=](double) { return Place(place); }, {0.3, 0.08, 0.3}, 8, random);
        const bool poster = index == 1 && random.chance(0.5);
        const double scale = poster ? random.uniform(1.4, 1.8) : random.uniform(2.2, 2.7);
        addHologram(scene, poster ? HologramShape::Advert : HologramShape::Balloon, scale, owner.id, true, floating);
    }

    // Each user has a bin and a pedestrian more or less behind a piece of art.
    for (const Place& user : midway) {
        const auto behindArt = [&](double nearest, double farthest) -> Vector3d {
            const Vector3d art = scene.holograms[random.below(static_cast<int>(scene.holograms.size()))].position;
            const Vector3d onwards = (art - user.position).cwiseProduct(Vector3d(1, 0, 1)).normalized();
            const Vector3d point = art + onwards * random.uniform(nearest, farthest);
            return point + within(random, {-0.4, -art.y(), -0.4}, {0.4, -art.y(), 0.4});
        };
        addObject(scene, ObjectShape::Bin, straight(behindArt(1.3, 2.6), atRest, random));
        const Vector3d velocity = around(user.yaw + 90, eitherSign(random, random.uniform(0.1, 0.5)), 0);
        addObject(scene, ObjectShape::Pedestrian,
                  straight(behindArt(1.8, 3.5) - velocity * episodeSeconds / 2, velocity, random));
    }
    const double opposite = midway.front().yaw + 180;
    addObject(scene, ObjectShape::Sign, straight(around(opposite + random.uniform(-60, 60), 7, 0), atRest, random));
    if (random.chance(0.4)) {
        const Vector3d velocity = around(opposite + 90, eitherSign(random, random.uniform(3, 5)), 0);
        addObject(scene, ObjectShape::Car,
                  straight(around(opposite, 20, 0) - velocity * episodeSeconds / 2, velocity, random));
    }
    return scene;
}

}  // namespace sightline
