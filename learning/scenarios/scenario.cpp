#include "learning/scenarios/scenario.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "learning/scenarios/scene_builder.h"
#include "learning/stage/stage.h"
#include "scene/model/shapes.h"
#include "scene/project/project_file.h"

namespace sightline {
namespace {

const std::vector<std::pair<std::string, Scene (*)(Random&)>> builtInScenarios = {{"windshield", windshieldScene},
                                                                                  {"navigation", navigationScene},
                                                                                  {"messages", messagesScene},
                                                                                  {"community-art", communityArtScene},
                                                                                  {"traffic", trafficScene},
                                                                                  {"indoor", indoorScene},
                                                                                  {"crowd", crowdScene}};
constexpr std::size_t paperScenarios = 4;

int ticksIn(double seconds) {
    return static_cast<int>(std::lround(seconds / tickSeconds));
}

}  // namespace

std::vector<std::string> scenarioNames() {
    std::vector<std::string> names;
    names.reserve(builtInScenarios.size());
    for (const auto& scenario : builtInScenarios) names.push_back(scenario.first);
    return names;
}

bool isBuiltInScenario(const std::string& name) {
    return name == "all" || std::ranges::count(scenarioNames(), name) > 0;
}

std::vector<std::string> expandScenarios(const std::vector<std::string>& names) {
    std::vector<std::string> expanded;
    for (const std::string& name : names) {
        if (name != "all") expanded.push_back(name);
        for (std::size_t i = 0; name == "all" && i < paperScenarios; ++i) expanded.push_back(builtInScenarios[i].first);
    }
    return expanded;
}

std::vector<Scenario> loadScenarios(const std::vector<std::string>& names, double variation) {
    std::vector<Scenario> scenarios;
    for (const std::string& name : expandScenarios(names)) {
        for (const auto& builtIn : builtInScenarios) {
            if (name != builtIn.first) continue;
            scenarios.push_back({builtIn.first, [make = builtIn.second](Random& random) {
                                     return Episode{make(random), 0, ticksIn(episodeSeconds)};
                                 }});
        }
        if (isBuiltInScenario(name)) continue;
        if (std::error_code ignored; !std::filesystem::exists(name, ignored)) {
            throw InputError(fmt::format("\"{}\" is not a scenario: give {}, all, or a project file", name,
                                         fmt::join(scenarioNames(), ", ")));
        }
        scenarios.push_back(scenarioOf(name, readProject(name), variation));
    }
    if (scenarios.empty()) throw InputError("give at least one scenario");
    return scenarios;
}

void requirePlayable(const std::string& name, const Scene& scene) {
    if (scene.users.empty() || scene.holograms.empty()) {
        throw InputError(name, "a scenario needs at least one user and one hologram");
    }
}

Scenario scenarioOf(const std::string& name, const Scene& scene, double variation) {
    requirePlayable(name, scene);
    return {name, [scene, variation](Random& random) {
                const double seconds = std::clamp(scene.duration(), 4.0, 20.0);
                // On a tick, so that a sensor's frames are exactly as late as they are set to be.
                const int start = ticksIn(random.uniform() * std::max(scene.duration() - seconds, 0.0));
                Episode episode{scene, start * tickSeconds, ticksIn(seconds)};
                const auto shiftOnLevel = [&](Entity& entity) {
                    entity.moveBy(variation * Eigen::Vector3d{random.normal(), 0, random.normal()});
                };
                if (!hasRecordedDetections(scene)) std::ranges::for_each(episode.scene.objects, shiftOnLevel);
                std::ranges::for_each(episode.scene.holograms, shiftOnLevel);
                return episode;
            }};
}

Setting scenarioSetting(std::vector<std::string>* names, const std::string& howUsed) {
    std::vector<std::string> choices = scenarioNames();
    choices.insert(choices.begin(), "all");
    return Setting("scenario", names, "Scenario",
                   "Built-in scenarios or project files, with commas between. " + howUsed)
        .suggesting(choices);
}

Setting variationSetting(double* variation) {
    return Setting("variation", variation, "Variation",
                   "How far a project's objects and holograms are shifted in each episode.")
        .in("m")
        .between(0, 100)
        .advanced();
}

void addThreat(Scene& scene, Threat threat, Random& random) {
    const auto honest = std::ranges::count(scene.holograms, Threat::None, &Hologram::threat);
    if (scene.holograms.empty() || threat == Threat::None) return;
    // Malicious ones are appended, so the honest ones come first.
    Hologram added = scene.holograms[random.below(std::max(static_cast<int>(honest), 1))];
    const double width = boundsOf(added.shape).sizes().x() * added.scale;
    added.id = scene.unusedId();
    added.threat = threat;
    added.opacity = 1;
    added.priority = 0;
    added.pictureFile.clear();
    const auto become = [&](const char* name, HologramShape shape, const char* text, double widthShare) {
        added.name = name;
        added.shape = shape;
        added.text = text;
        added.scale = widthShare * width / boundsOf(shape).sizes().x();
        added.moveBy(added.pose().orientation * Eigen::Vector3d{eitherSign(random, width), width / 2, 0});
    };
    if (threat == Threat::Chase) become("Chasing advert", HologramShape::Advert, "BUY NOW", 0.9);
    if (threat == Threat::Flash) become("Flashing message", HologramShape::Message, "YOU WON", 0.5);
    if (threat == Threat::Invisible) {
        added.name = "Invisible overlay";
        added.scale *= 1.1;
    }
    scene.holograms.push_back(std::move(added));
}

std::vector<std::string> threatNames() {
    return {"chase", "invisible", "flash", "all"};
}

std::vector<Threat> threatsNamed(const std::vector<std::string>& names) {
    std::vector<Threat> threats;
    for (const Threat threat : {Threat::Chase, Threat::Invisible, Threat::Flash}) {
        const std::string name = threatNames()[static_cast<int>(threat) - 1];
        if (std::ranges::count(names, name) + std::ranges::count(names, "all") > 0) threats.push_back(threat);
    }
    return threats;
}

}  // namespace sightline
