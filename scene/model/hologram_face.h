#pragma once

#include "scene/model/scene.h"

namespace sightline {

/// The hologram as it is drawn: `modelOf`, with its text and picture on a panel's front and back.
std::shared_ptr<const Model> dressedModelOf(const Hologram& hologram);

}  // namespace sightline
