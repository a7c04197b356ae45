// Synthetic scenes on foot: an aisle between walls, and a crowded square. Walkers go along −Z.
#include "learning/scenarios/scene_builder.h"

namespace sightline {
namespace {

/// An imported shape without a file is a box.
void addWall(Scene& scene, const std::string& name, const Eigen::Vector3d& base, const Eigen::Vector3d& size) {
    RealObject& wall = addObject(scene, ObjectShape::Imported, [&](double) { return Place{base}; });
    wall.name = name;
    wall.size = size;
    wall.hazard = false;
}

}  // namespace

Scene indoorScene(Random& random) {
    constexpr double length = 50;
    constexpr double thickness = 0.2;
    Scene scene;
    scene.ground = Ground::Grid;
    const double half = random.uniform(1.1, 2.2);
    const double ceiling = random.uniform(2.3, 3.4);
    const double speed = random.uniform(0.4, 1);
    const Motion walking = straight({0, random.uniform(1.5, 1.75), 0}, {0, 0, -speed}, random);
    const bool narrowView = random.chance(0.5);
    const EntityId user =
        addUser(scene, swaying(walking, {0.15, 0, 0}, 5, random), narrowView ? 43 : 70, narrowView ? 29 : 45);
    const double middle = 5 - length / 2;
    addWall(scene, "Left wall", {-half - thickness / 2, 0, middle}, {thickness, ceiling, length});
    addWall(scene, "Right wall", {half + thickness / 2, 0, middle}, {thickness, ceiling, length});
    addWall(scene, "Ceiling", {0, ceiling, middle}, {2 * (half + thickness), thickness, length});

    const double end = -speed * episodeSeconds;
    const double lane = half - 0.4;
    for (int count = 1 + random.below(3); count > 0; --count) {
        const Eigen::Vector3d start = within(random, {-lane, 0, end - 18}, {lane, 0, end - 11});
        addObject(scene, ObjectShape::Pedestrian, straight(start, {0, 0, random.uniform(-0.3, 1)}, random));
    }
    const Eigen::Vector3d binPlace = within(random, {-lane, 0, end - 9}, {lane, 0, end - 5});
    const EntityId bin = addObject(scene, ObjectShape::Bin, straight(binPlace, Eigen::Vector3d::Zero(), random)).id;

    const auto hanging = [](const Eigen::Vector3d& place) { return [place](double) { return Place{place}; }; };
    const Eigen::Vector3d arrowPlace = within(random, {-0.4, 1.1, end - 5}, {0.4, 1.6, end - 3.5});
    addHologram(scene, HologramShape::Arrow, random.uniform(0.5, 1), user, false, hanging(arrowPlace)).priority = 1;
    Hologram& label =
        addHologram(scene, HologramShape::Message, 0.9, user, false, hanging(binPlace + Eigen::Vector3d(0, 1.4, 0)));
    label.name = "Label";
    label.text = "Empty me";
    label.anchor = bin;
    label.displacementLimitDeg = 12;
    if (random.chance(0.5)) {
        const Eigen::Vector3d offset = within(random, {-0.3, -0.3, -2.1}, {0.3, 0.1, -1.8});
        addHeadLocked(scene, HologramShape::Message, 0.45, scene.users.front(), offset);
    }
    return scene;
}

Scene crowdScene(Random& random) {
    Scene scene;
    scene.ground = Ground::Grid;
    const double speed = random.uniform(0.5, 1.1);
    const double end = -speed * episodeSeconds;
    // Two users walk towards each other, so each is a hazard to the other.
    for (const double way : {-1.0, 1.0}) {
        const Eigen::Vector3d start(0.8 * way, random.uniform(1.5, 1.75), way < 0 ? 0 : 2 * end - 6);
        const Motion body = straight(start, {0, 0, way * speed}, random);
        const EntityId user = addUser(scene, swaying(body, {0.15, 0, 0}, 10, random), 70, 45);
        const Eigen::Vector3d ahead = within(random, {-0.5, -0.5, -3}, {0.5, -0.2, -2.5});
        addHologram(scene, HologramShape::Arrow, 0.55, user, false, carriedBy(body, ahead));
        const Eigen::Vector3d offset = within(random, {-0.6, -0.2, -2.3}, {0.6, 0.2, -1.9});
        addHeadLocked(scene, HologramShape::Message, 0.6, scene.users.back(), offset);
    }
    for (int count = 15 + random.below(16); count > 0; --count) {
        const double side = eitherSign(random, random.uniform(1.6, 10));
        const Eigen::Vector3d start(side, 0, random.uniform(2 * end - 20, 14));
        const Eigen::Vector3d velocity(random.uniform(-0.1, 0.1) * side, 0,
                                       eitherSign(random, random.uniform(0.3, 1.5)));
        RealObject& person = addObject(scene, ObjectShape::Pedestrian, straight(start, velocity, random));
        person.scale = random.chance(0.1) ? 0.7 : random.uniform(0.9, 1.08);
    }
    return scene;
}

}  // namespace sightline
