#pragma once

#include <opencv2/core/types.hpp>

#include "core/settings/settings.h"
#include "privacy/disturb/disturb_settings.h"

namespace sightline {

/// All that decides a replay's pictures.
struct ReplaySettings {
    /// The noise is seeded, so that a replay repeats.
    ReplaySettings() { disturb.seed = 1; }

    /// Empty: the synthetic walker.
    std::filesystem::path recording;
    std::filesystem::path mappingFile;
    /// A built-in world's name, or a model file.
    std::string world = "office";
    double worldScale = 1;
    /// Empty: where the model has the most room.
    std::vector<double> worldOrigin;
    DisturbSettings disturb;

    std::string size = "640x360";
    double fovDeg = 60;
    /// Empty: see `renderedCamera`.
    std::optional<double> renderedFovDeg;
    bool sameResolution = false;
    int earlierFrames = 6;
    double framesPerSecond = 50;

    SettingList describe();
    /// Throws an InputError if `size` is not a usable WIDTHxHEIGHT.
    [[nodiscard]] cv::Size pictureSize() const;
};

}  // namespace sightline
