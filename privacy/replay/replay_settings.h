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

    /// One of `headsetNames()`, or "none" for a single eye.
    std::string headset = "none";
    /// The person's own, in metres.
    double eyeDistance = 0.067;
    bool hands = true;
    bool movers = true;
    /// The app draws one frame in this many, and each arrives this many seconds late.
    int appEvery = 1;
    double appDelay = 0;

    /// For each eye.
    std::string size = "auto";
    double fovDeg = 60;
    /// Empty: see `renderedEyes`.
    std::optional<double> renderedFovDeg;
    /// The most that the automatic margin lets the app draw, in displayed pictures.
    double pixelBudget = 2;
    bool sameResolution = false;
    int earlierFrames = 6;
    double framesPerSecond = 50;

    SettingList describe();
    [[nodiscard]] bool isStereo() const { return headset != "none"; }
    /// Throws an InputError if `size` is not a usable WIDTHxHEIGHT.
    [[nodiscard]] cv::Size pictureSize() const;
};

}  // namespace sightline
