#include "scene/project/examples.h"

#include <fmt/format.h>

#include "core/arithmetic/random.h"

namespace sightline {
namespace {

template <typename T>
T& append(Scene& scene, std::vector<T>& list, const std::string& name, const Eigen::Vector3d& position, double yaw) {
    T& entity = list.emplace_back();
    entity.id = static_cast<EntityId>(scene.users.size() + scene.holograms.size() + scene.objects.size());
    entity.name = name;
    entity.position = position;
    entity.angles.yaw = yaw;
    return entity;
}

}  // namespace

Scene crossingExample() {
    Scene scene;
    append(scene, scene.users, "Owner", {1.4, 1.6, 4.6}, -62).angles.pitch = -4;
    append(scene, scene.users, "Passer-by", {5.5, 1.6, 6.4}, 0).angles.pitch = -8;
    Hologram& balloon = append(scene, scene.holograms, "Balloon", {5.5, 1.1, 3}, 0);
    balloon.owner = scene.users[0].id;
    append(scene, scene.objects, "Bin", {5.5, 0, -0.2}, 0).shape = ObjectShape::Bin;
    append(scene, scene.objects, "Car", {1.9, 0, -3.5}, 0).shape = ObjectShape::Car;
    append(scene, scene.objects, "Pedestrian", {9.4, 0, 4.4}, 90).shape = ObjectShape::Pedestrian;
    append(scene, scene.objects, "Stop sign", {9.5, 0, -4.6}, -40).shape = ObjectShape::Sign;
    return scene;
}

Scene crowdedScene(int users, int objects, int holograms, std::uint64_t seed) {
    Random random(seed);
    // About 12 m² for each object, as in a busy square.
    const double radius = std::max(6.0, 2 * std::sqrt(objects));
    const auto spot = [&](double height) {
        const double distance = radius * std::sqrt(random.uniform());
        const double bearing = radians(random.uniform(0, 360));
        return Eigen::Vector3d(distance * std::cos(bearing), height, distance * std::sin(bearing));
    };
    Scene scene;
    for (int i = 0; i < users; ++i) {
        const double bearing = radians(360.0 * i / users);
        const Eigen::Vector3d eye((radius + 2) * std::cos(bearing), 1.6, (radius + 2) * std::sin(bearing));
        append(scene, scene.users, fmt::format("User {}", i + 1), eye, facing(-eye).yaw);
    }
    for (int i = 0; i < holograms; ++i) {
        const Eigen::Vector3d position = spot(random.uniform(0.6, 2.4));
        Hologram& hologram =
            append(scene, scene.holograms, fmt::format("Hologram {}", i + 1), position, random.uniform(-180, 180));
        hologram.shape = static_cast<HologramShape>(random.below(4));
        hologram.opacity = random.chance(0.7) ? 1 : random.uniform(0.3, 1);
        hologram.owner = users > 0 ? 1 + random.below(users) : noEntity;
        hologram.shared = random.chance(0.8);
    }
    for (int i = 0; i < objects; ++i) {
        const Eigen::Vector3d position = spot(0);
        RealObject& object =
            append(scene, scene.objects, fmt::format("Object {}", i + 1), position, random.uniform(-180, 180));
        object.shape = static_cast<ObjectShape>(random.below(4));
    }
    return scene;
}

}  // namespace sightline
