#pragma once

#include "learning/federation/federation.h"
#include "learning/training/train_settings.h"

// A run is a folder: run.json (settings), metrics.csv, checkpoint.bin and policy.json.
namespace sightline {

/// The first of run-1, run-2, … that `parent` does not hold.
std::filesystem::path unusedRunFolder(const std::filesystem::path& parent);

/// Whether `folder` has any of a run's files.
bool holdsRun(const std::filesystem::path& folder);
/// Removes a run's files and nothing else.
void clearRun(const std::filesystem::path& folder);

void writeRunSettings(const std::filesystem::path& folder, TrainSettings settings, const std::string& name = {});
TrainSettings readRunSettings(const std::filesystem::path& folder);

/// What it was called, or else its folder's name.
std::string readRunName(const std::filesystem::path& folder);
void renameRun(const std::filesystem::path& folder, const std::string& name);

/// Removes a run's files, and its folder if nothing else is in it.
void deleteRun(const std::filesystem::path& folder);

/// The folders in `parent` that hold a trained run, shorter names first so that run-9 comes before run-10.
std::vector<std::filesystem::path> runFoldersIn(const std::filesystem::path& parent);

/// A row for each device and exchange.
void writeMetrics(const std::filesystem::path& folder, std::span<const ExchangeRecord> history, RewardKind reward);

struct Checkpoint {
    FederationState state;
    /// Spent on training so far.
    double seconds = 0;
    /// A digest of the project files that the run learns from.
    std::string projects;
};

std::filesystem::path checkpointFile(const std::filesystem::path& folder);
void writeCheckpoint(const std::filesystem::path& folder, const Checkpoint& checkpoint);
Checkpoint readCheckpoint(const std::filesystem::path& folder);

std::string projectDigest(const std::vector<std::string>& scenarios);

}  // namespace sightline
