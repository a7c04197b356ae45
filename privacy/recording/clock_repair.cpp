#include "privacy/recording/clock_repair.h"

#include <fmt/format.h>

#include <span>

#include "core/arithmetic/median.h"
#include "core/base/error.h"

namespace sightline {
namespace {

/// One stray row is not a restart: the rows after it must stay well behind the rows before it.
bool restartsAt(std::span<const Sample> samples, std::size_t row) {
    constexpr std::size_t witnesses = 3;
    constexpr double shortestStepBack = 1;
    const auto before = samples.first(row).last(std::min(row, witnesses));
    const auto after = samples.subspan(row).first(std::min(samples.size() - row, witnesses));
    const double latestAfter = std::ranges::max(after, {}, &Sample::time).time;
    const double earliestBefore = std::ranges::min(before, {}, &Sample::time).time;
    return samples[row].time < samples[row - 1].time - shortestStepBack &&
           (latestAfter < earliestBefore || row < witnesses);
}

/// Returns whether most rows came in bursts.
bool spreadBursts(std::vector<Sample>& samples) {
    // No tracker is this fast.
    constexpr double withinBurst = 2.5e-4;
    std::vector<std::size_t> starts{0};
    std::vector<double> steps;
    for (std::size_t row = 1; row < samples.size(); ++row) {
        if (samples[row].time - samples[row - 1].time < withinBurst) continue;
        steps.push_back((samples[row].time - samples[starts.back()].time) / static_cast<double>(row - starts.back()));
        starts.push_back(row);
    }
    // Rows that were merely logged twice are no burst.
    std::size_t distinct = 1;
    for (std::size_t row = 1; row < samples.size(); ++row) distinct += samples[row] == samples[row - 1] ? 0 : 1;
    if (steps.size() < 2 || 3 * starts.size() > 2 * distinct) return false;
    const double usualStep = medianOf(steps);
    steps.push_back(usualStep);
    starts.push_back(samples.size());
    for (std::size_t burst = 0; burst < steps.size(); ++burst) {
        // A pause after a burst stays a pause.
        const double step = steps[burst] > 2 * usualStep ? usualStep : steps[burst];
        for (std::size_t row = starts[burst] + 1; row < starts[burst + 1]; ++row)
            samples[row].time = samples[row - 1].time + step;
    }
    return true;
}

}  // namespace

std::vector<ClockRun> mendClock(Trajectory logged, const std::vector<std::size_t>& rowsBeforeHeaders,
                                const std::filesystem::path& file, std::vector<std::string>& notes) {
    constexpr std::size_t mostRuns = 1000;
    std::vector<Sample>& samples = logged.samples;
    std::vector<std::size_t> starts{0};
    std::size_t strays = 0;
    for (std::size_t row = 1; row < samples.size(); ++row) {
        if (samples[row].time >= samples[row - 1].time) continue;
        if (std::ranges::binary_search(rowsBeforeHeaders, row) || restartsAt(samples, row)) {
            starts.push_back(row);
        } else {
            ++strays;
        }
    }
    if (starts.size() > mostRuns || (starts.size() > 1 && strays > samples.size() / 10)) {
        throw InputError(file, "time goes back again and again. Is that column the time, and of one recording?");
    }
    if (strays > 0)
        notes.push_back(fmt::format("{}: rows that were out of order were sorted by time: {}", file.string(), strays));

    std::vector<ClockRun> runs(starts.size(), {{{}, logged.parts}});
    for (std::size_t index = runs.size(); index-- > 1;) {
        runs[index].trajectory.samples.assign(samples.begin() + static_cast<std::ptrdiff_t>(starts[index]),
                                              samples.end());
        samples.resize(starts[index]);
    }
    runs[0].trajectory.samples = std::move(samples);
    for (ClockRun& run : runs) {
        std::vector<Sample>& own = run.trajectory.samples;
        if (strays > 0) std::ranges::stable_sort(own, {}, &Sample::time);
        run.startTime = own.front().time;
        for (Sample& sample : own) sample.time -= run.startTime;
        if (spreadBursts(own))
            notes.push_back(file.string() + ": its rows were stamped in bursts, and were spread evenly");
    }
    return runs;
}

}  // namespace sightline
