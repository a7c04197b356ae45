#pragma once

#include "privacy/replay/head_paths.h"
#include "privacy/replay/replay_settings.h"
#include "scene/geometry/camera.h"

// Each list has one camera, or a headset's left and right ones. Their poses are relative to the head.
namespace sightline {

/// What the person sees, with eyes this far apart.
std::vector<Camera> displayedEyes(const ReplaySettings& settings, double eyeDistance);

/// What the app draws. Unless their field of view is given, they are those of `suitableView`. For our own disturbers
/// they never depend on the recording: a margin that followed the true pose would give that pose away.
std::vector<Camera> renderedEyes(const ReplaySettings& settings, const HeadPaths* own = nullptr);

/// `eye` in the world, on this head.
Camera onHead(Camera eye, const Pose& head);

/// In degrees: across, then up.
Eigen::Vector2d fieldOfView(const Camera& camera);

}  // namespace sightline
