#pragma once

#include "core/base/progress.h"
#include "learning/evaluation/measures.h"
#include "learning/playback/playback.h"
#include "learning/scenarios/scenario.h"

namespace sightline {

/// Later episodes do not keep their cover over time.
inline constexpr int maxTimedEpisodes = 1000;

/// Which episodes are played, and how.
struct EvaluateSettings {
    std::vector<std::string> scenarios = {"all"};
    int episodes = 200;
    std::uint64_t seed = 1;
    bool guard = true;
    std::vector<std::string> threats;
    double placementSeconds = PlaybackOptions().placementSeconds;
    double variation = 0.3;
    PerceptionSettings perception;

    SettingList describe();
};

/// The episodes take the scenarios in turn. They come from other random streams than training's, whatever the seeds.
Episode evaluationEpisode(const std::vector<Scenario>& scenarios, const EvaluateSettings& settings, int index);

/// Picks one of those episodes, counted from 1.
Setting episodeSetting(int* number);

PlaybackOptions playbackOptions(const EvaluateSettings& settings, const Episode& episode);

/// Plays one episode through each policy. A `stride` above 1 measures only every so many frames, which is enough for
/// `cover` and `kept`.
std::vector<Measures> measureEpisode(const Episode& episode, const std::vector<OutputPolicy>& policies,
                                     const PlaybackOptions& options, const Progress& progress = {}, int stride = 1);

/// Plays the same episodes through each policy. The result is indexed by policy, then by episode.
std::vector<std::vector<Measures>> evaluate(const std::vector<OutputPolicy>& policies, const EvaluateSettings& settings,
                                            const Progress& progress = {});

/// The same on scenarios that are already loaded. `settings.scenarios` is not read.
std::vector<std::vector<Measures>> evaluateOn(const std::vector<Scenario>& scenarios,
                                              const std::vector<OutputPolicy>& policies,
                                              const EvaluateSettings& settings, const Progress& progress = {},
                                              int stride = 1);

/// What the `evaluate` command prints for these results, with a name for each policy.
Json evaluationReport(const std::vector<std::string>& names, const EvaluateSettings& settings,
                      const std::vector<std::vector<Measures>>& episodes);

}  // namespace sightline
