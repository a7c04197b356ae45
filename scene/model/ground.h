#pragma once

#include "scene/model/scene.h"

namespace sightline {

/// Flat, at or just below y = 0, so it hides nothing that stands on it.
const std::shared_ptr<const Model>& modelOf(Ground ground);

/// Daylight, shared by the viewport and users' pictures so that they look alike.
struct Daylight {
    static Eigen::Vector3f towardsSun() { return Eigen::Vector3f(0.45F, 0.8F, 0.4F).normalized(); }
    static Eigen::Vector3f horizon() { return rgb(0xdce8f2); }
    static Eigen::Vector3f zenith() { return rgb(0x6fa5dc); }
    static constexpr float ambient = 0.62F;
    static constexpr float sun = 0.45F;
    /// Metres at which things have faded halfway into the horizon.
    static constexpr float haze = 150;
};

}  // namespace sightline
