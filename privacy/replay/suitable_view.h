#pragma once

#include "core/arithmetic/pose.h"
#include "privacy/replay/head_paths.h"
#include "privacy/replay/headset.h"
#include "privacy/replay/replay_settings.h"

namespace sightline {

/// What the app draws for the left eye, or for the only one.
struct RenderedView {
    EyeExtent extent;
    /// From the head's axis. Two views that are turned apart hold a wide field in fewer pixels than parallel ones.
    Angles turn = {};
    /// Pixels to a tangent, as a share of the display's.
    double density = 1;
};

/// The view within the settings' pixel budget that loses least, by blur and by gaps, when their disturber is tried on
/// synthetic people. A defence that cannot be tried on them is judged by its `own` output instead.
RenderedView suitableView(const ReplaySettings& settings, const EyeExtent& displayed, const HeadPaths* own);

}  // namespace sightline
