#pragma once

#include <memory>

#include "scene/geometry/mesh.h"

namespace sightline {

struct ModelPart {
    Eigen::AlignedBox3f bounds;
    bool seeThrough = false;
};

/// A few boxes that hold all of a model, and leave out the room between its parts: the aisle between two racks, or the
/// inside of a hall. A compact model is one box. It is worked out once for each Model.
std::vector<ModelPart> partsOf(const std::shared_ptr<const Model>& model);

}  // namespace sightline
