#include "learning/training/training_figures.h"

#include <fmt/format.h>

#include "learning/training/run_folder.h"
#include "learning/training/train.h"

namespace sightline {
namespace {

constexpr const char* stepsLabel = "Thousand steps per device";

Series seriesOf(std::string name, Curve curve) {
    for (double& steps : curve.steps) steps /= 1000;
    return {.name = std::move(name), .x = curve.steps, .y = curve.values, .low = curve.low, .high = curve.high};
}

/// Fitted to what has been trained, so that the start of a long run is not a line of three points.
CurveScale scaleSoFar(const RunHistory& run) {
    TrainSettings settings = run.settings;
    settings.steps = std::clamp<std::int64_t>(summarise(run.records).steps, 1, settings.steps);
    return curveScale(settings);
}

std::string groupName(const std::vector<RunHistory>& runs, const std::vector<std::size_t>& group) {
    return runs[group.front()].name + (group.size() > 1 ? fmt::format(" ({} seeds)", group.size()) : "");
}

enum class Effort { Steps, Bytes };

/// In per cent. By bytes, runs whose devices send no updates are left out.
Figure heldOutFigure(const std::vector<RunHistory>& runs, const std::string& title, float ExchangeRecord::*score,
                     Effort effort) {
    Figure figure{
        .title = title, .xLabel = effort == Effort::Steps ? stepsLabel : "Megabytes sent per device", .yLabel = "%"};
    int color = 0;
    for (const std::vector<std::size_t>& group : seedGroups(runs)) {
        const int ownColor = color++;
        const TrainSettings& settings = runs[group.front()].settings;
        const Topology topology = settings.federation.topology;
        if (effort == Effort::Bytes && (topology == Topology::Alone || topology == Topology::Centralised)) continue;
        const double perExchange =
            effort == Effort::Steps ? curveScale(settings).stepsPerExchange / 1000 : bytesPerUpdate(settings) / 1e6;
        std::vector<Curve> curves;
        for (const std::size_t run : group) {
            Curve& curve = curves.emplace_back();
            for (const ExchangeRecord& record : runs[run].records) {
                if (std::isnan(record.*score)) continue;
                curve.steps.push_back((record.exchange + 1) * perExchange);
                curve.values.push_back(100 * record.*score);
            }
        }
        const Curve all = acrossSeeds(curves);
        figure.series.push_back({.name = groupName(runs, group),
                                 .x = all.steps,
                                 .y = all.values,
                                 .low = all.low,
                                 .high = all.high,
                                 .color = ownColor});
    }
    figure.yMin = 0;
    return figure;
}

Figure deviceFigure(const RunHistory& run) {
    Figure figure{.title = "Reward on each device", .xLabel = stepsLabel};
    const int devices = run.records.empty() ? 0 : std::min(run.records.back().device + 1, 32);
    const CurveScale scale = scaleSoFar(run);
    for (int device = 0; device < devices; ++device) {
        figure.series.push_back(
            seriesOf(std::to_string(device + 1), curveOf(run.records, &ExchangeRecord::reward, scale, device)));
        figure.series.back().faint = device >= 8;
    }
    return figure;
}

Figure rewardTermFigure(const RunHistory& run) {
    Figure figure{.title = "Reward terms", .xLabel = stepsLabel};
    const auto& names = rewardTermNames(run.settings.reward.kind);
    const CurveScale scale = scaleSoFar(run);
    for (std::size_t term = 0; term < names.size(); ++term) {
        const RecordMetric metric = [term](const ExchangeRecord& record) { return record.rewardTerms[term]; };
        figure.series.push_back(seriesOf(names[term], curveOf(run.records, metric, scale)));
    }
    return figure;
}

}  // namespace

RunHistory readRunHistory(const std::filesystem::path& folder) {
    const TrainSettings settings = readRunSettings(folder);
    RunHistory run{readRunName(folder), settings, {}};
    if (exists(checkpointFile(folder))) run.records = readCheckpoint(folder).state.history;
    return run;
}

std::vector<std::vector<std::size_t>> seedGroups(const std::vector<RunHistory>& runs) {
    std::vector<std::string> commands;
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const std::string command = commandWithoutSeed(runs[run].settings);
        const std::size_t index = std::ranges::find(commands, command) - commands.begin();
        if (index == commands.size()) commands.push_back(command);
        groups.resize(commands.size());
        const auto twin = std::ranges::find(groups[index], runs[run].settings.seed,
                                            [&](std::size_t other) { return runs[other].settings.seed; });
        if (twin == groups[index].end()) {
            groups[index].push_back(run);
        } else if (runs[run].records.size() > runs[*twin].records.size()) {
            *twin = run;
        }
    }
    return groups;
}

Figure overlayFigure(const std::vector<RunHistory>& runs, const std::string& title, const RecordMetric& metric) {
    Figure figure{.title = title, .xLabel = stepsLabel};
    for (const std::vector<std::size_t>& group : seedGroups(runs)) {
        const CurveScale scale = scaleSoFar(runs[group.front()]);
        std::vector<Curve> curves;
        curves.reserve(group.size());
        for (const std::size_t run : group) curves.push_back(curveOf(runs[run].records, metric, scale));
        figure.series.push_back(seriesOf(groupName(runs, group), acrossSeeds(curves)));
    }
    return figure;
}

std::array<Figure, trainingPlotCount> trainingFigures(const std::vector<RunHistory>& overlaid,
                                                      const RunHistory& detailed) {
    Figure valueLoss = overlayFigure(overlaid, "Value loss", &ExchangeRecord::valueLoss);
    valueLoss.logY = !overlaid.empty();
    return {overlayFigure(overlaid, "Reward per step", &ExchangeRecord::reward),
            valueLoss,
            deviceFigure(detailed),
            rewardTermFigure(detailed),
            overlayFigure(overlaid, "Policy loss", &ExchangeRecord::policyLoss),
            overlayFigure(overlaid, "KL divergence", &ExchangeRecord::kl),
            overlayFigure(overlaid, "Clip fraction", &ExchangeRecord::clipFraction),
            overlayFigure(overlaid, "Entropy", &ExchangeRecord::entropy),
            heldOutFigure(overlaid, "Held-out cover", &ExchangeRecord::heldOutCover, Effort::Steps),
            heldOutFigure(overlaid, "Held-out cover by bytes", &ExchangeRecord::heldOutCover, Effort::Bytes),
            heldOutFigure(overlaid, "Held-out kept", &ExchangeRecord::heldOutKept, Effort::Steps)};
}

std::string scenarioOfDevice(const TrainSettings& settings, int device) {
    const std::vector<std::string> names = expandScenarios(settings.scenarios);
    return names.empty() ? std::string() : std::filesystem::path(names[device % names.size()]).stem().string();
}

}  // namespace sightline
