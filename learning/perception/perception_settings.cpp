#include "learning/perception/perception_settings.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/files/json.h"

namespace sightline {

SettingList PerceptionSettings::describe() {
    return {
        Setting(
            "perception", enumTarget(&kind), "Perception",
            "What policies and the guard know: the truth, a typical sensor's detections, or a drive's recorded ones.")
            .oneOf(perceptionNames()),
        Setting("latency", &latency, "Latency", "How late detections come. By default 0 if perfect, and otherwise 0.2.")
            .in("s")
            .between(0, 5),
        Setting("pool", &pool, "Pool", "Users share what they detect."),
        Setting("link_latency", &linkLatency, "Link latency", "How much later shared detections come.")
            .in("s")
            .between(0, 5)};
}

const std::vector<std::string>& perceptionNames() {
    static const std::vector<std::string> names = {"perfect", "typical", "recorded"};
    return names;
}

Json perceptionReport(const PerceptionSettings& settings) {
    return {{"perception", perceptionNames()[static_cast<std::size_t>(settings.kind)]},
            {"latency", settings.latencySeconds()},
            {"pool", settings.pool}};
}

bool hasRecordedDetections(const Scene& scene) {
    return std::ranges::any_of(scene.users, [](const User& user) { return !user.detections.all().empty(); });
}

void requirePerceivable(const Scene& scene, PerceptionKind kind) {
    if (kind == PerceptionKind::Recorded && !hasRecordedDetections(scene)) {
        throw InputError(
            "the scene has no recorded detections: choose typical perception, or a drive from import-tracks");
    }
}

}  // namespace sightline
