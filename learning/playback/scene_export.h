#pragma once

#include "core/base/progress.h"
#include "learning/perception/perception_settings.h"
#include "scene/model/scene.h"

// Pictures and videos of an AR scene.
namespace sightline {

class Playback;

struct PolicyChoice {
    std::string name = "none";
    bool guard = true;
    PerceptionSettings perception = {};

    SettingList describe();
};

/// With no policy there is no guard either: it shows the scene as applications ask for it.
Playback playbackOf(const PolicyChoice& policy);

struct SceneExportSettings {
    std::filesystem::path project;
    std::filesystem::path out;
    std::string user;
    PolicyChoice policy;
    double time = 0;
    std::optional<double> seconds;
    int width = 1280;
    bool markHidden = true;

    SettingList describe();
};

/// Writes a PNG, MP4 or Y4M file, and returns its number of frames. `settings.project` is not read.
int exportSceneView(const Scene& scene, const SceneExportSettings& settings, const Progress& progress);

}  // namespace sightline
