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

std::string commandWithoutSeed(TrainSettings settings) {
    settings.seed = 0;
    return trainCommand(settings);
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
    RunHistory run{canonical(folder).filename(), settings, {}};
    if (exists(checkpointFile(folder))) run.records = readCheckpoint(folder).state.history;
    return run;
}

Figure overlayFigure(const std::vector<RunHistory>& runs, const std::string& title, const RecordMetric& metric) {
    std::vector<std::string> commands;
    std::vector<std::string> names;
    std::vector<CurveScale> scales;
    std::vector<std::vector<Curve>> curves;
    for (const RunHistory& run : runs) {
        const std::string command = commandWithoutSeed(run.settings);
        const std::size_t group = std::ranges::find(commands, command) - commands.begin();
        if (group == commands.size()) {
            commands.push_back(command);
            names.push_back(run.name);
            scales.push_back(scaleSoFar(run));
            curves.emplace_back();
        }
        curves[group].push_back(curveOf(run.records, metric, scales[group]));
    }
    Figure figure{.title = title, .xLabel = stepsLabel};
    for (std::size_t group = 0; group < curves.size(); ++group) {
        const std::size_t seeds = curves[group].size();
        figure.series.push_back(
            seriesOf(names[group] + (seeds > 1 ? fmt::format(" ({} seeds)", seeds) : ""), acrossSeeds(curves[group])));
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
            overlayFigure(overlaid, "Entropy", &ExchangeRecord::entropy)};
}

std::string scenarioOfDevice(const TrainSettings& settings, int device) {
    const std::vector<std::string> names = expandScenarios(settings.scenarios);
    return names.empty() ? std::string() : std::filesystem::path(names[device % names.size()]).stem().string();
}

}  // namespace sightline
