#include "learning/scenarios/scene_builder.h"

#include <fmt/format.h>

namespace sightline {
namespace {

constexpr double waypointSeconds = 0.4;

void setOut(Entity& entity, const Scene& scene, std::string name, const Motion& motion) {
    entity.id = scene.unusedId();
    entity.name = std::move(name);
    const Place start = motion(0);
    entity.position = start.position;
    entity.angles = {start.yaw, start.pitch, 0};
    if (motion(1).position == start.position && motion(1).yaw == start.yaw) return;
    for (int point = 1; point <= std::lround(episodeSeconds / waypointSeconds); ++point) {
        const Place place = motion(point * waypointSeconds);
        entity.path.push_back({point * waypointSeconds, place.position, {place.yaw, place.pitch, 0}});
    }
}

}  // namespace

Motion straight(const Eigen::Vector3d& start, const Eigen::Vector3d& velocity, Random& random) {
    const double yaw = velocity.isZero() ? random.uniform(-20, 20) : facing(velocity).yaw;
    return [=](double seconds) { return Place{start + velocity * seconds, yaw}; };
}

Motion carriedBy(const Motion& leader, const Eigen::Vector3d& offset) {
    return [=](double seconds) {
        const Place place = leader(seconds);
        return Place{place.position + Eigen::AngleAxisd(radians(place.yaw), Eigen::Vector3d::UnitY()) * offset,
                     place.yaw};
    };
}

Motion swaying(const Motion& motion, const Eigen::Vector3d& reach, double yawDeg, Random& random) {
    Eigen::Array4d speeds;
    Eigen::Array4d phases;
    for (int axis = 0; axis < 4; ++axis) {
        speeds[axis] = 2 * std::numbers::pi / random.uniform(4, 10);
        phases[axis] = random.uniform(0, 2 * std::numbers::pi);
    }
    return [=](double seconds) {
        const Place place = motion(seconds);
        const Eigen::Array4d sway = (speeds * seconds + phases).sin();
        return Place{place.position + reach.cwiseProduct(sway.head<3>().matrix()), place.yaw + yawDeg * sway[3],
                     place.pitch};
    };
}

EntityId addUser(Scene& scene, const Motion& motion, double fovHorizontalDeg, double fovVerticalDeg) {
    User user;
    setOut(user, scene, fmt::format("User {}", scene.users.size() + 1), motion);
    user.fovHorizontalDeg = fovHorizontalDeg;
    user.fovVerticalDeg = fovVerticalDeg;
    return scene.users.emplace_back(std::move(user)).id;
}

RealObject& addObject(Scene& scene, ObjectShape shape, const Motion& motion) {
    constexpr std::array names = {"Car", "Pedestrian", "Bin", "Sign", "Wall", "Cyclist", "Van", "Lorry"};
    RealObject object;
    setOut(object, scene, names.at(static_cast<std::size_t>(shape)), motion);
    object.shape = shape;
    return scene.objects.emplace_back(std::move(object));
}

Hologram& addHologram(Scene& scene, HologramShape shape, double scale, EntityId owner, bool shared,
                      const Motion& motion) {
    constexpr std::array names = {"Advert", "Arrow", "Message", "Balloon"};
    constexpr std::array texts = {"SALE", "", "Hello!", ""};
    Hologram hologram;
    setOut(hologram, scene, names.at(static_cast<std::size_t>(shape)), motion);
    hologram.shape = shape;
    hologram.text = texts.at(static_cast<std::size_t>(shape));
    hologram.scale = scale;
    hologram.owner = owner;
    hologram.shared = shared;
    // These messages are chatter, which may vanish.
    hologram.staysReadable = false;
    return scene.holograms.emplace_back(std::move(hologram));
}

Hologram& addHeadLocked(Scene& scene, HologramShape shape, double scale, const User& user,
                        const Eigen::Vector3d& offset) {
    Hologram& hologram = addHologram(scene, shape, scale, user.id, false, [&](double) {
        return Place{user.pose().worldFromLocal() * offset, user.angles.yaw, user.angles.pitch};
    });
    hologram.anchor = user.id;
    return hologram;
}

}  // namespace sightline
