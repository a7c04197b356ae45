#pragma once

#include "core/base/progress.h"
#include "learning/evaluation/measures.h"
#include "learning/playback/playback.h"
#include "learning/scenarios/scenario.h"

namespace sightline {

/// Which episodes are played, and how.
struct EvaluateSettings {
    std::vector<std::string> scenarios = {"all"};
    int episodes = 200;
    std::uint64_t seed = 1;
    bool guard = true;
    std::vector<std::string> threats;
    double placementSeconds = PlaybackOptions().placementSeconds;
    double variation = 0.3;

    SettingList describe();
};

/// The episodes take the scenarios in turn. They come from other random streams than training's, whatever the seeds.
Episode evaluationEpisode(const std::vector<Scenario>& scenarios, const EvaluateSettings& settings, int index);

/// Picks one of those episodes, counted from 1.
Setting episodeSetting(int* number);

PlaybackOptions playbackOptions(const EvaluateSettings& settings, const Episode& episode);

/// Plays one episode through each policy.
std::vector<Measures> measureEpisode(const Episode& episode, const std::vector<OutputPolicy>& policies,
                                     const PlaybackOptions& options, const Progress& progress = {});

/// Plays the same episodes through each policy. The result is indexed by policy, then by episode.
std::vector<std::vector<Measures>> evaluate(const std::vector<OutputPolicy>& policies, const EvaluateSettings& settings,
                                            const Progress& progress = {});

}  // namespace sightline
