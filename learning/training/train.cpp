#include "learning/training/train.h"

#include <fmt/format.h>

#include <QLockFile>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/cluster/packing.h"
#include "core/files/json.h"
#include "learning/training/ar_environment.h"
#include "learning/training/run_folder.h"

namespace sightline {
namespace {

/// Only the number of steps may differ, to train a run further.
void requireSameSettings(const std::filesystem::path& folder, TrainSettings wanted) {
    TrainSettings stored = readRunSettings(folder);
    const SettingList before = without(stored.describe(), {"steps"});
    const SettingList now = without(wanted.describe(), {"steps"});
    for (std::size_t index = 0; index < now.size(); ++index) {
        if (before[index].value() == now[index].value()) continue;
        throw InputError(folder, fmt::format("this run has --{} {}, so it cannot resume with {}", now[index].flag(),
                                             before[index].text(), now[index].text()));
    }
}

/// Returns the seconds that the run has already trained for.
double resumeFrom(const std::filesystem::path& folder, const TrainSettings& settings, Federation& federation) {
    if (!holdsRun(folder)) return 0;
    requireSameSettings(folder, settings);
    if (!exists(checkpointFile(folder))) return 0;
    Checkpoint checkpoint = readCheckpoint(folder);
    if (checkpoint.projects != projectDigest(settings.scenarios)) {
        throw InputError(folder, "its project file has changed since the run began, so it cannot resume");
    }
    try {
        federation.restore(std::move(checkpoint.state));
    } catch (const BadPacking&) {
        throw InputError(checkpointFile(folder), "it does not fit the settings in run.json");
    }
    return checkpoint.seconds;
}

void claimFolder(const TrainOptions& options, QLockFile& lock) {
    createFolder(options.folder);
    // Never stale by age. The lock of a process that has died is still taken over.
    lock.setStaleLockTime(0);
    if (!lock.tryLock()) {
        throw InputError(options.folder, lock.error() == QLockFile::LockFailedError
                                             ? "another training is writing to it"
                                             : "it cannot be written to");
    }
    if (options.existing == ExistingRun::Overwrite) clearRun(options.folder);
    if (options.existing == ExistingRun::Refuse && holdsRun(options.folder)) {
        throw InputError(options.folder,
                         "it already holds a run: add --resume or --overwrite, or choose another folder");
    }
}

}  // namespace

TrainResult train(const TrainSettings& settings, const TrainOptions& options, const Progress& progress) {
    const Stopwatch stopwatch;
    Federation federation(planTraining(settings, loadScenarios(settings.scenarios, settings.variation)),
                          options.cluster);
    const std::string projects = projectDigest(settings.scenarios);
    const bool writes = !options.folder.empty() && options.cluster.rank == 0;
    QLockFile lock(QString::fromStdString(options.folder / ".lock"));
    if (writes) claimFolder(options, lock);
    const double earlierSeconds =
        options.existing == ExistingRun::Resume ? resumeFrom(options.folder, settings, federation) : 0;
    if (writes) writeRunSettings(options.folder, settings, options.name);

    const auto latestPolicy = [&, command = trainCommand(settings)] {
        LearnedPolicy policy = policyOfModel(settings, federation.model());
        policy.command = command;
        return policy;
    };
    const auto writeResults = [&] {
        if (!writes || federation.roundsPlayed() == 0) return;
        if (federation.hasLearned()) writeLearnedPolicy(options.folder / policyFileName, latestPolicy());
        writeMetrics(options.folder, federation.history(), settings.reward.kind);
    };

    // Each checkpoint rewrites the history, so their number is bounded to keep a long run's cost linear.
    const int checkpoints = static_cast<int>(std::clamp<std::int64_t>(settings.steps / 1'000'000, 20, 200));
    const int checkpointRounds = std::max(federation.roundsPlanned() / checkpoints, 1);
    std::size_t reported = 0;
    try {
        while (!federation.finished()) {
            progress.report(static_cast<double>(federation.roundsPlayed()) / federation.roundsPlanned(), "Training");
            federation.playRound(progress);
            if (!options.folder.empty() &&
                (federation.roundsPlayed() % checkpointRounds == 0 || federation.finished())) {
                const Checkpoint checkpoint{federation.state(), earlierSeconds + stopwatch.seconds(), projects};
                if (writes) writeCheckpoint(options.folder, checkpoint);
                if (!federation.finished()) writeResults();
            }
            if (options.onRound) options.onRound(std::span(federation.history()).subspan(reported), latestPolicy());
            reported = federation.history().size();
        }
    } catch (const Cancelled&) {
        writeResults();
        throw;
    }
    writeResults();
    if (!federation.hasLearned()) {
        const TrainSummary summary = summarise(federation.history());
        throw InputError(
            fmt::format("no update reached the cloud, so no policy was trained: of {} updates, {} were rejected as not "
                        "finite and {} were missed offline",
                        federation.history().size(), summary.rejected, summary.missed));
    }
    return {latestPolicy(), federation.history(), earlierSeconds + stopwatch.seconds()};
}

bool isWholeRun(const TrainSettings& settings, std::span<const ExchangeRecord> history) {
    const double stepsPerExchange = curveScale(settings).stepsPerExchange * devicesInUse(settings.federation);
    return !history.empty() && (history.back().exchange + 1) * stepsPerExchange >= static_cast<double>(settings.steps);
}

TrainSummary summarise(std::span<const ExchangeRecord> history) {
    TrainSummary summary;
    std::vector<ExchangeRecord> online;
    for (const ExchangeRecord& record : history) {
        summary.steps += record.steps;
        summary.rejected += record.delivery == Delivery::Rejected ? 1 : 0;
        summary.missed += record.delivery == Delivery::Offline ? 1 : 0;
        if (record.steps > 0) online.push_back(record);
    }
    if (online.empty()) return summary;

    const int stretch = std::max((online.back().exchange - online.front().exchange + 1) / 50, 1);
    const auto meanReward = [&](int firstExchange) {
        double sum = 0;
        double steps = 0;
        for (const ExchangeRecord& record : online) {
            if (record.exchange < firstExchange || record.exchange >= firstExchange + stretch) continue;
            sum += static_cast<double>(record.reward) * record.steps;
            steps += record.steps;
        }
        return sum / steps;
    };
    summary.rewardFirst = meanReward(online.front().exchange);
    summary.rewardLast = meanReward(online.back().exchange + 1 - stretch);
    return summary;
}

}  // namespace sightline
