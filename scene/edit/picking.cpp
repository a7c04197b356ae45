#include "scene/edit/picking.h"

#include "scene/model/shapes.h"
#include "scene/visibility/solid.h"

namespace sightline {

std::optional<Pick> pick(const Scene& scene, const Ray& ray, EntityId viewer) {
    std::optional<Pick> found;
    double nearest = INFINITY;
    scene.forEach([&]<typename T>(const T& entity) {
        if (entity.id == viewer) return;
        if constexpr (std::is_same_v<T, Hologram>) {
            if (viewer != noEntity && !entity.isShownTo(viewer)) return;
        }
        const Eigen::Affine3d modelFromWorld = worldFromModel(entity).inverse();
        const auto distance =
            solidOf(modelOf(entity))->hit(modelFromWorld * ray.origin(), modelFromWorld.linear() * ray.direction());
        if (!distance || *distance >= nearest) return;
        nearest = *distance;
        found = {entity.id, ray.pointAt(nearest)};
    });
    return found;
}

std::optional<Eigen::Vector3d> meet(const Ray& ray, const Eigen::Vector3d& planePoint, const Eigen::Vector3d& normal) {
    const double approach = normal.dot(ray.direction());
    const double distance = normal.dot(planePoint - ray.origin()) / approach;
    if (std::abs(approach) < 0.02 || distance <= 0) return std::nullopt;
    return ray.pointAt(distance);
}

}  // namespace sightline
