#pragma once

#include <memory>
#include <optional>

#include "scene/geometry/embree.h"
#include "scene/geometry/mesh.h"

namespace sightline {

RTCDevice visibilityDevice();

using EmbreeScene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;
EmbreeScene newEmbreeScene();

/// What visibility needs to know of a Model. `solidOf` works it out once per Model.
struct Solid {
    struct Face {
        std::array<int, 3> corners;
        std::array<int, 3> edges;
        /// 1 where the face runs along its edge, and −1 where against it.
        std::array<std::int8_t, 3> senses;
    };

    Eigen::AlignedBox3d bounds;
    /// Vertices in the same place are one point, so that neighbouring faces share their edge.
    std::vector<Eigen::Vector3d> points;
    std::vector<std::array<int, 2>> edges;
    std::vector<Face> faces;
    /// Geometry ids are indices into the Model's meshes.
    EmbreeScene rays = newEmbreeScene();

    /// Whether glass, leaves or the like are part of it, and then what remains without them, or null if nothing does.
    bool seeThrough = false;
    std::shared_ptr<const Solid> opaquePart;

    /// The nearest hit, in lengths of `direction`.
    [[nodiscard]] std::optional<double> hit(const Eigen::Vector3d& origin, const Eigen::Vector3d& direction) const;
};

/// Whether a hazard behind this material counts as in sight.
bool isSeeThrough(const Material& material);

std::shared_ptr<const Solid> solidOf(const std::shared_ptr<const Model>& model);

}  // namespace sightline
