#pragma once

#include "privacy/replay/replay_settings.h"
#include "scene/geometry/camera.h"

namespace sightline {

Camera displayedCamera(const ReplaySettings& settings);

/// The camera that the app draws with. Unless its field of view is given, it has the margin that holds the displayed
/// view nearly always when this disturber is tried on synthetic people. It never depends on the recording: a margin
/// that followed the true pose would give that pose away.
Camera renderedCamera(const ReplaySettings& settings);

/// In degrees: across, then up.
Eigen::Vector2d fieldOfView(const Camera& camera);

}  // namespace sightline
