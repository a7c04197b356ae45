#pragma once

#include "core/figure/figure.h"
#include "learning/training/train_settings.h"

// The plots of training, for the Train workspace and the reproduction alike.
namespace sightline {

struct RunHistory {
    std::string name;
    TrainSettings settings;
    std::vector<ExchangeRecord> records;
};

/// As far as its last checkpoint.
RunHistory readRunHistory(const std::filesystem::path& folder);

/// The runs that differ only in their seed, as indices into `runs`. Of two with the same seed only the longer is
/// listed, since they are one run.
std::vector<std::vector<std::size_t>> seedGroups(const std::vector<RunHistory>& runs);

/// A line for each run. Runs that differ only in their seed share one: their mean, with their range as a band.
Figure overlayFigure(const std::vector<RunHistory>& runs, const std::string& title, const RecordMetric& metric);

enum class TrainingPlot {
    Reward,
    ValueLoss,
    Devices,
    Terms,
    PolicyLoss,
    Kl,
    ClipFraction,
    Entropy,
    HeldOutCover,
    CoverByBytes,
    HeldOutKept
};
inline constexpr std::size_t trainingPlotCount = 11;

/// In the order of `TrainingPlot`. The plots by device (the first 32) and by reward term show `detailed` alone.
std::array<Figure, trainingPlotCount> trainingFigures(const std::vector<RunHistory>& overlaid,
                                                      const RunHistory& detailed);

/// What a device learns in: the name of a scenario or of a project file.
std::string scenarioOfDevice(const TrainSettings& settings, int device);

}  // namespace sightline
