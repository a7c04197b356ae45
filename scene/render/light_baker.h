#pragma once

#include <array>

#include "scene/render/baked_world.h"

namespace sightline {

struct Lighting;
struct Material;

struct FaceSurface {
    /// The shading normal at the face's origin, and its change along u and along v.
    std::array<Eigen::Vector3f, 3> normal;
    const Material* material = nullptr;
};

/// Gives each face a grid of light: sun and lamps with their shadows, and the light all around as far as nearby things
/// let it in. Grids are finest where people walk.
void bakeLight(const Lighting& lighting, const std::vector<FaceSurface>& surfaces, BakedWorld& world,
               const Progress& progress);

}  // namespace sightline
