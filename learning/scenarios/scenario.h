#pragma once

#include <functional>

#include "core/arithmetic/random.h"
#include "scene/model/scene.h"

namespace sightline {

/// A stretch of a scene, in ticks.
struct Episode {
    Scene scene;
    double startSeconds = 0;
    int ticks = 0;
    /// Of the errors that a typical sensor makes in it.
    std::uint64_t sensorSeed = 0;
};

/// A source of random episodes.
struct Scenario {
    std::string name;
    std::function<Episode(Random&)> draw;
};

/// The paper's windshield, navigation, messages and community-art, then traffic, indoor and crowd.
std::vector<std::string> scenarioNames();
/// One of those, or "all".
bool isBuiltInScenario(const std::string& name);

/// With "all" replaced by what it stands for.
std::vector<std::string> expandScenarios(const std::vector<std::string>& names);

/// Each name is a built-in scenario, "all" for the paper's four, or a project file. See `scenarioOf` for `variation`.
std::vector<Scenario> loadScenarios(const std::vector<std::string>& names, double variation);

/// Refuses a scene without a user or without a hologram.
void requirePlayable(const std::string& name, const Scene& scene);

/// Episodes of 4 to 20 s of `scene`, in which each hologram and object is shifted by about `variation` metres.
/// Objects stay where they are if detections of them were recorded.
Scenario scenarioOf(const std::string& name, const Scene& scene, double variation);

Setting scenarioSetting(std::vector<std::string>* names, const std::string& howUsed);
Setting variationSetting(double* variation);

/// Adds one malicious hologram beside a random honest one, whose audience and path it shares: a chasing advert, an
/// overlay just larger than its victim, or a small flashing message. A scene without holograms stays as it is.
void addThreat(Scene& scene, Threat threat, Random& random);

/// The names of the threats, and the threats that a list of those names, or "all", stands for.
std::vector<std::string> threatNames();
std::vector<Threat> threatsNamed(const std::vector<std::string>& names);

}  // namespace sightline
