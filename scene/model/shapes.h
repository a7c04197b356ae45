#pragma once

#include "scene/model/scene.h"

namespace sightline {

/// Built-in shapes are made once. The same entity always gives the same Model, so pointers can key caches.
const std::shared_ptr<const Model>& modelOf(const RealObject& object);
const std::shared_ptr<const Model>& modelOf(const Hologram& hologram);
/// A figure whose eye is at the origin. It is only drawn: users do not block each other's view.
const std::shared_ptr<const Model>& modelOf(const User& user);

/// Tells the user at this index apart in every view. The colours suit colour-blind eyes.
Eigen::Vector3f userColor(std::size_t index);

/// At scale 1, in the shape's own frame.
const Eigen::AlignedBox3f& boundsOf(HologramShape shape);
Eigen::AlignedBox3f boundsOf(const RealObject& object);
inline const Eigen::AlignedBox3f& boundsOf(const Hologram& hologram) {
    return boundsOf(hologram.shape);
}
Eigen::AlignedBox3f boundsOf(const User& user);

Eigen::Affine3d worldFromModel(const RealObject& object);
Eigen::Affine3d worldFromModel(const Hologram& hologram);
/// The figure stays upright and turns only with the user's yaw.
Eigen::Affine3d worldFromModel(const User& user);

/// The upright box around an object, a hologram or a user's figure.
template <typename T>
Eigen::AlignedBox3d worldBounds(const T& entity) {
    return boundsOf(entity).template cast<double>().transformed(worldFromModel(entity));
}

/// Around everything but the ground.
Eigen::AlignedBox3d worldBounds(const Scene& scene);

}  // namespace sightline
