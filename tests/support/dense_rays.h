#pragma once

#include "scene/visibility/occlusion.h"

namespace sightline::test {

/// The slow, plain way: `rays` separate Embree rays around the object, each tried against every body.
ObjectCover denseCover(const Scene& scene, std::size_t user, std::size_t object, int rays);

}  // namespace sightline::test
