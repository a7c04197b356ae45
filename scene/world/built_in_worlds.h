#pragma once

#include "scene/world/world.h"

// Our own worlds, at about the sizes of the privacy paper's four.
namespace sightline {

/// A square at a crossing, with traffic: 128 x 50 x 128 m.
World cityWorld();
/// A garden clearing of 6 x 1.5 x 6 m, with woods and hills behind it.
World natureWorld();
/// A hall of paintings and sculptures under a glass roof: 28 x 9 x 18 m.
World galleryWorld();
/// A loft with desks and books: 16 x 7.5 x 12 m.
World officeWorld();

}  // namespace sightline
