#include "learning/evaluation/evaluate.h"

#include <atomic>

#include "core/files/json.h"
#include "core/process/parallel.h"

namespace sightline {
namespace {

constexpr std::uint64_t firstEvaluationStream = std::uint64_t{1} << 62;

}  // namespace

std::vector<Measures> measureEpisode(const Episode& episode, const std::vector<OutputPolicy>& policies,
                                     const PlaybackOptions& options, const Progress& progress, int stride) {
    std::vector<Playback> playbacks;
    playbacks.reserve(policies.size());
    for (const OutputPolicy& policy : policies) playbacks.emplace_back(policy, options);
    std::vector<EpisodeMeter> meters(policies.size());
    for (int tick = 0; tick < episode.ticks; tick += stride) {
        const double done = static_cast<double>(tick) / episode.ticks;
        progress.report(done, "Evaluating");
        const Progress frame = progress.part(done, done);
        Scene requested;
        std::vector<ViewOcclusion> requestedViews;
        for (std::size_t index = 0; index < policies.size(); ++index) {
            const Scene shown = playbacks[index].show(episode.scene, episode.startSeconds + tick * tickSeconds, frame);
            // Applications cannot see what a policy does, so they request the same of all.
            if (index == 0) {
                requested = playbacks[index].requested(episode.scene);
                requestedViews = measureOcclusion(requested, Measure::Holograms, frame);
            }
            meters[index].addFrame(requested, requestedViews, shown, frame);
        }
    }
    std::vector<Measures> results;
    for (std::size_t index = 0; index < policies.size(); ++index) {
        results.push_back(meters[index].result());
        results.back().decideMs = playbacks[index].decideMilliseconds();
    }
    return results;
}

SettingList EvaluateSettings::describe() {
    return SettingList{scenarioSetting(&scenarios, "The episodes take them in turn."),
                       Setting("episodes", &episodes, "Episodes", "How many are played.").between(1, 1'000'000),
                       Setting("seed", &seed, "Seed", "Picks the episodes. None of them is met in training."),
                       Setting("guard", &guard, "Guard",
                               "Moves or hides whatever still touches a hazard, and limits opacity and size."),
                       Setting("threats", &threats, "Threats", "Malicious holograms to add to every episode.")
                           .oneOf(threatNames()),
                       Setting("placement", &placementSeconds, "Placement",
                               "Time that the policy gets before the first frame is shown.")
                           .in("s")
                           .between(0, 10)
                           .advanced(),
                       variationSetting(&variation)} +
           perception.describe();
}

Episode evaluationEpisode(const std::vector<Scenario>& scenarios, const EvaluateSettings& settings, int index) {
    Random random(settings.seed, firstEvaluationStream + index);
    Episode episode = scenarios[index % scenarios.size()].draw(random);
    for (const Threat threat : threatsNamed(settings.threats)) addThreat(episode.scene, threat, random);
    episode.sensorSeed = random.bits();
    return episode;
}

Setting episodeSetting(int* number) {
    return Setting("episode", number, "Episode", "Its number among those that evaluate plays. None is met in training.")
        .between(1, 1'000'000);
}

PlaybackOptions playbackOptions(const EvaluateSettings& settings, const Episode& episode) {
    PlaybackOptions options = {settings.guard, settings.placementSeconds, episode.startSeconds, settings.perception};
    options.perception.seed = episode.sensorSeed;
    return options;
}

std::vector<std::vector<Measures>> evaluate(const std::vector<OutputPolicy>& policies, const EvaluateSettings& settings,
                                            const Progress& progress) {
    return evaluateOn(loadScenarios(settings.scenarios, settings.variation), policies, settings, progress);
}

std::vector<std::vector<Measures>> evaluateOn(const std::vector<Scenario>& scenarios,
                                              const std::vector<OutputPolicy>& policies,
                                              const EvaluateSettings& settings, const Progress& progress, int stride) {
    std::vector results(policies.size(), std::vector<Measures>(settings.episodes));
    std::atomic<int> done = 0;
    parallelFor(settings.episodes, [&](int index) {
        const Episode episode = evaluationEpisode(scenarios, settings, index);
        const double before = done;
        std::vector<Measures> measures =
            measureEpisode(episode, policies, playbackOptions(settings, episode),
                           progress.part(before / settings.episodes, (before + 1) / settings.episodes), stride);
        for (std::size_t policy = 0; policy < policies.size(); ++policy) {
            if (index >= maxTimedEpisodes) measures[policy].coverOverTime = std::vector<float>();
            results[policy][index] = std::move(measures[policy]);
        }
        ++done;
    });
    return results;
}

Json evaluationReport(const std::vector<std::string>& names, const EvaluateSettings& settings,
                      const std::vector<std::vector<Measures>>& episodes) {
    Json rows = Json::array();
    for (std::size_t index = 0; index < names.size(); ++index) {
        const Measures measures = combine(episodes[index]);
        Json row = {{"policy", names[index]}};
        for (const auto& [key, member] : measureKeys) row[key] = measures.*member;
        rows.push_back(row);
    }
    Json result = names.size() == 1 ? rows.front() : Json{{"policies", rows}};
    result["episodes"] = settings.episodes;
    result["guard"] = settings.guard;
    result.update(perceptionReport(settings.perception));
    return result;
}

}  // namespace sightline
