#pragma once

#include <optional>

#include "scene/model/scene.h"

namespace sightline {

using Ray = Eigen::ParametrizedLine<double, 3>;

struct Pick {
    EntityId id;
    Eigen::Vector3d point;
};

/// The nearest entity on the ray. A `viewer` does not pick their own figure, nor holograms that they are not shown.
std::optional<Pick> pick(const Scene& scene, const Ray& ray, EntityId viewer = noEntity);

/// Where the ray meets a plane, unless that is behind it or all but parallel to it.
std::optional<Eigen::Vector3d> meet(const Ray& ray, const Eigen::Vector3d& planePoint, const Eigen::Vector3d& normal);

}  // namespace sightline
