#pragma once

#include "scene/model/scene.h"

namespace sightline {

/// Built-in shapes are made once. The same entity always gives the same Model, so pointers can key caches.
/// An object that is not present has an empty one, and an outlined hologram has its frame and letters.
const std::shared_ptr<const Model>& modelOf(const RealObject& object);
std::shared_ptr<const Model> modelOf(const Hologram& hologram);
/// A figure whose eye is at the origin. Users are hazards to each other, but block nobody's view.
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

Pose figurePoseAt(const User& user, double seconds);

/// Along each of its own axes, from its `size` and `scale`. `bounds` is `boundsOf` it.
Eigen::Vector3d stretchOf(const RealObject& object, const Eigen::AlignedBox3f& bounds);

/// The thin rod from a label to its object. It is drawn with the label's opacity to whoever is shown the label.
struct LeaderLine {
    const Hologram* label;
    std::shared_ptr<const Model> model;
    Eigen::Affine3d worldFromModel;
};

/// Of a still scene.
std::vector<LeaderLine> leaderLines(const Scene& scene);

/// The upright box around an object, a hologram or a user's figure.
template <typename T>
Eigen::AlignedBox3d worldBounds(const T& entity) {
    return boundsOf(entity).template cast<double>().transformed(worldFromModel(entity));
}

/// Around everything but the ground.
Eigen::AlignedBox3d worldBounds(const Scene& scene);

}  // namespace sightline
