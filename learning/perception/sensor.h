#pragma once

#include "learning/perception/perception_settings.h"

namespace sightline {

/// Sensors take a frame at every multiple of this, in the scene's time.
inline constexpr double sensorFrameSeconds = 0.1;

/// Whether headsets know it from a map and never miss it, as they do an imported model that stands still.
inline bool isMapped(const RealObject& object) {
    return object.shape == ObjectShape::Imported && object.path.empty();
}

/// The chance of a detection at `range` metres, which is `nearRecall` close by and half of that at `halfRange`.
double recallAt(double range, double nearRecall, double halfRange);

/// Appends what this user's sensor reports in this frame. It depends on nothing else, so all policies meet the same.
void detect(const Scene& scene, std::size_t user, std::int64_t frame, const PerceptionSettings& settings,
            std::vector<Detection>& detections);

}  // namespace sightline
