#pragma once

#include "scene/model/scene.h"
#include "scene/render/world_renderer.h"

// What an AR scene stands in. Nothing moves there but the scene's own objects, since only those are measured.
namespace sightline {

/// A built-in world or a model file, in the scene's coordinates. City is shifted so that its roads are those of
/// Ground::Crossing; all others keep their own coordinates. The latest few are kept until their file changes.
std::shared_ptr<const Model> sceneryOf(const std::string& world);

/// That world with its light and sky or, if it is empty, the plain `ground` in Daylight.
WorldRenderer stageOf(const std::string& world, Ground ground);

}  // namespace sightline
