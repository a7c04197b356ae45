#pragma once

#include "core/files/files.h"

namespace sightline {

/// Of a model's file, of its buffers together, and of its decoded textures together.
inline constexpr std::size_t mostModelBytes = 512 * megabyte;
/// Once every instance is placed.
inline constexpr std::size_t mostModelTriangles = 2'000'000;

}  // namespace sightline
