#pragma once

#include <unordered_map>

#include "scene/model/scene.h"

namespace sightline {

/// Finds what the holograms of a scene are anchored to. The scene must outlive it.
class Anchors {
public:
    struct Placement {
        Pose pose;
        /// How far its anchor has turned it since time 0.
        Eigen::Quaterniond turn = Eigen::Quaterniond::Identity();
        /// A label comes and goes with its object.
        bool present = true;
    };

    explicit Anchors(const Scene& scene) : scene_(scene) {}

    /// A head carries a hologram rigidly. An object carries it as a label, which turns to face its owner.
    [[nodiscard]] Placement place(const Hologram& hologram, double seconds) const;
    /// Null unless the hologram is a label.
    [[nodiscard]] const RealObject* objectOf(const Hologram& hologram) const;

private:
    const Scene& scene_;
    /// Filled on first use, since most scenes have no labels.
    mutable std::unordered_map<EntityId, const RealObject*> objects_;
};

}  // namespace sightline
