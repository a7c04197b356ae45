#pragma once

#include "scene/model/scene.h"

namespace sightline {

enum class PerceptionKind { Perfect, Typical, Recorded };

/// What policies and the guard know of the real world. Measures always use the truth.
struct PerceptionSettings {
    PerceptionKind kind = PerceptionKind::Perfect;
    std::optional<double> latency = {};
    bool pool = false;
    double linkLatency = 0.1;
    /// Of a typical sensor's errors.
    std::uint64_t seed = 0;

    /// Unless it is given: none for perfect perception, and 0.2 s otherwise.
    [[nodiscard]] double latencySeconds() const { return latency.value_or(kind == PerceptionKind::Perfect ? 0 : 0.2); }
    /// Whether what is perceived is the truth itself.
    [[nodiscard]] bool isExact() const { return kind == PerceptionKind::Perfect && latencySeconds() == 0; }

    SettingList describe();
};

/// In the order of PerceptionKind.
const std::vector<std::string>& perceptionNames();

/// The keys with which every result says what was perceived: perception, latency and pool.
Json perceptionReport(const PerceptionSettings& settings);

bool hasRecordedDetections(const Scene& scene);

/// Throws InputError if `recorded` is asked of a scene without detections.
void requirePerceivable(const Scene& scene, PerceptionKind kind);

}  // namespace sightline
