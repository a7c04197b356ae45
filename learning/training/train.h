#pragma once

#include "learning/federation/federation.h"
#include "learning/policies/learned_policy.h"
#include "learning/training/train_settings.h"

namespace sightline {

/// What to do with a folder that already holds a run.
enum class ExistingRun { Refuse, Resume, Overwrite };

struct TrainResult {
    LearnedPolicy policy;
    std::vector<ExchangeRecord> history;
    double seconds = 0;
};

struct TrainOptions {
    /// The run's folder. Without one nothing is written.
    std::filesystem::path folder;
    ExistingRun existing = ExistingRun::Refuse;
    /// Every rank must call `train` with the same settings. Rank 0 writes the folder, and all read it to resume.
    Cluster cluster;
    /// Called on the training thread after each exchange with the cloud, with the records that are new and the cloud's
    /// policy. Training waits for it.
    std::function<void(std::span<const ExchangeRecord>, const LearnedPolicy&)> onRound;
    /// For lists and legends. Without one, a run keeps the name that it has, or is called after its folder.
    std::string name = {};
};

/// Trains, with 20 checkpoints along the way, or up to 200 in a long run. If it is cancelled, the folder gets the
/// latest policy and keeps the last checkpoint. Throws InputError, and saves no policy, if no update got through.
TrainResult train(const TrainSettings& settings, const TrainOptions& options, const Progress& progress = {});

/// Whether `history` reaches the end of a run with these settings.
bool isWholeRun(const TrainSettings& settings, std::span<const ExchangeRecord> history);

struct TrainSummary {
    std::int64_t steps = 0;
    /// Mean reward per step in the first and the last fiftieth of the run.
    double rewardFirst = 0;
    double rewardLast = 0;
    /// Updates that were not finite, and exchanges that devices missed.
    int rejected = 0;
    int missed = 0;
};

TrainSummary summarise(std::span<const ExchangeRecord> history);

}  // namespace sightline
