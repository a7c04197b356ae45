#pragma once

#include <array>

#include "scene/render/baked_world.h"

namespace sightline {

/// Where people usually look from.
inline const Eigen::Vector3f walkersEye(0, 1.6F, 0);

struct FaceSurface {
    /// The shading normal at the face's origin, and its change along u and along v.
    std::array<Eigen::Vector3f, 3> normal;
    const Material* material = nullptr;
    /// The vertices' colour, in the same form as the normal.
    std::array<Eigen::Vector3f, 3> color = {Eigen::Vector3f::Ones(), Eigen::Vector3f::Zero(), Eigen::Vector3f::Zero()};

    [[nodiscard]] bool isShaded() const { return !color[1].isZero() || !color[2].isZero(); }
};

/// Gives each face a grid of light: sun and lamps with their shadows, and the light all around as far as nearby things
/// let it in. Grids are finest where people walk.
void bakeLight(const Lighting& lighting, const std::vector<FaceSurface>& surfaces, BakedWorld& world,
               const Progress& progress);

}  // namespace sightline
