#include "scene/model/scene.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "scene/model/anchors.h"

namespace sightline {
namespace {

template <typename T>
std::vector<T> stillAt(const std::vector<T>& entities, double seconds) {
    std::vector<T> still = entities;
    for (T& entity : still) {
        const Waypoint now = waypointAt(entity, seconds);
        entity.position = now.position;
        entity.angles = now.angles;
        entity.path = std::vector<Waypoint>();
    }
    return still;
}

}  // namespace

void Entity::moveBy(const Eigen::Vector3d& offset) {
    const auto shift = [&](Eigen::Vector3d& at) {
        at = (at + offset).cwiseMax(-maxCoordinate).cwiseMin(maxCoordinate);
    };
    shift(position);
    for (Waypoint& point : path) shift(point.position);
}

const std::vector<std::string>& objectShapeNames() {
    static const std::vector<std::string> names = {"car",      "pedestrian", "bin", "sign",
                                                   "imported", "cyclist",    "van", "lorry"};
    return names;
}

bool RealObject::isPresent(double seconds) const {
    // Frames fall on these very times, give or take rounding.
    constexpr double tolerance = 1e-6;
    const double now = takenAt + std::max(seconds, 0.0);
    return now > appears - tolerance && (!vanishes || now < *vanishes + tolerance);
}

DetectionLog::DetectionLog(std::vector<Detection> detections) {
    std::ranges::stable_sort(detections, {}, &Detection::seconds);
    all_ = std::make_shared<const std::vector<Detection>>(std::move(detections));
}

const std::vector<Detection>& DetectionLog::all() const {
    static const std::vector<Detection> none;
    return all_ ? *all_ : none;
}

Camera User::camera(int width) const {
    const double aspect = std::tan(radians(fovHorizontalDeg) / 2) / std::tan(radians(fovVerticalDeg) / 2);
    const int height = std::max(1, static_cast<int>(std::lround(width / aspect)));
    Camera camera = Camera::withVerticalFov(fovVerticalDeg, width, height, pose());
    camera.fx = 0.5 * width / std::tan(radians(fovHorizontalDeg) / 2);
    return camera;
}

const Entity& entityOf(const AnyEntity& any) {
    return std::visit([](const Entity& entity) -> const Entity& { return entity; }, any);
}

Entity& entityOf(AnyEntity& any) {
    return std::visit([](Entity& entity) -> Entity& { return entity; }, any);
}

const Entity* Scene::find(EntityId id) const {
    const Entity* found = nullptr;
    forEach([&](const Entity& entity) { found = entity.id == id ? &entity : found; });
    return found;
}

AnyEntity Scene::copyOf(EntityId id) const {
    return copiesOf({id}).at(0);
}

std::vector<AnyEntity> Scene::copiesOf(const std::vector<EntityId>& ids) const {
    std::map<EntityId, std::optional<AnyEntity>> found;
    for (const EntityId id : ids) found[id];
    forEach([&](const auto& entity) {
        if (const auto wanted = found.find(entity.id); wanted != found.end()) wanted->second = entity;
    });
    std::vector<AnyEntity> copies;
    for (const EntityId id : ids) {
        if (found[id]) copies.push_back(*std::exchange(found[id], std::nullopt));
    }
    return copies;
}

EntityId Scene::unusedId() const {
    EntityId highest = noEntity;
    forEach([&](const Entity& entity) { highest = std::max(highest, entity.id); });
    return highest + 1;
}

double Scene::duration() const {
    double seconds = 0;
    forEach([&](const Entity& entity) {
        if (!entity.path.empty()) seconds = std::max(seconds, entity.path.back().seconds);
    });
    for (const RealObject& object : objects) seconds = std::max({seconds, object.appears, object.vanishes.value_or(0)});
    return seconds;
}

Pose poseAt(const Entity& entity, double seconds) {
    const auto poseOf = [](const Waypoint& point) { return Pose{point.position, toOrientation(point.angles)}; };
    if (entity.path.empty() || seconds <= 0) return entity.pose();
    const auto next = std::ranges::upper_bound(entity.path, seconds, {}, &Waypoint::seconds);
    if (next == entity.path.end()) return poseOf(entity.path.back());
    const Waypoint last = next == entity.path.begin() ? Waypoint{0, entity.position, entity.angles} : *(next - 1);
    return interpolate(poseOf(last), poseOf(*next), (seconds - last.seconds) / (next->seconds - last.seconds));
}

Waypoint waypointAt(const Entity& entity, double seconds) {
    if (entity.path.empty() || seconds <= 0) return {seconds, entity.position, entity.angles};
    const Pose pose = poseAt(entity, seconds);
    return {seconds, pose.position, toAngles(pose.orientation)};
}

double groundHeight(const Scene& scene) {
    double height = 0;
    for (const RealObject& object : scene.objects) {
        if (!scene.level && object.isPresent()) height = std::min(height, object.position.y());
    }
    return height;
}

Scene sceneAt(const Scene& scene, double seconds) {
    Scene still = scene.emptied();
    still.objects = stillAt(scene.objects, seconds);
    still.holograms = stillAt(scene.holograms, seconds);
    still.users = stillAt(scene.users, seconds);
    for (RealObject& object : still.objects) {
        if (object.appears > 0 || object.vanishes) object.takenAt += std::max(seconds, 0.0);
    }
    const Anchors anchors(scene);
    for (std::size_t i = 0; i < still.holograms.size(); ++i) {
        if (scene.holograms[i].anchor == noEntity) continue;
        const Anchors::Placement placement = anchors.place(scene.holograms[i], seconds);
        still.holograms[i].position = placement.pose.position;
        still.holograms[i].angles = toAngles(placement.pose.orientation);
        if (!placement.present) still.holograms[i].opacity = 0;
    }
    return still;
}

}  // namespace sightline
