#pragma once

#include <memory>

#include "scene/geometry/mesh.h"

namespace sightline {

/// A model that stands in a world for one picture. It is lit as it is drawn, so nothing about it has to be baked.
struct DrawnBody {
    std::shared_ptr<const Model> model;
    Eigen::Affine3d worldFromModel = Eigen::Affine3d::Identity();
    Eigen::Vector3f tint = Eigen::Vector3f::Ones();
    /// Of the body as a whole, however many of its surfaces a ray meets.
    float opacity = 1;
    bool hazard = false;
    /// It takes and casts no shadow, and hazards behind it count as hidden.
    bool hologram = false;
};

}  // namespace sightline
