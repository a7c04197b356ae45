#pragma once

#include "learning/training/train_settings.h"
#include "widgets/common/figure.h"

// The plots of training, for the Train workspace and the reproduction alike.
namespace sightline {

struct RunHistory {
    std::string name;
    TrainSettings settings;
    std::vector<ExchangeRecord> records;
};

/// A line for each run. Runs that differ only in their seed share one: their mean, with their range as a band.
Figure overlayFigure(const std::vector<RunHistory>& runs, const std::string& title, const RecordMetric& metric);

/// The reward on each device of one run, up to the first 32.
Figure deviceFigure(const RunHistory& run);
Figure rewardTermFigure(const RunHistory& run);

/// What a device learns in: the name of a scenario or of a project file.
std::string scenarioOfDevice(const TrainSettings& settings, int device);

}  // namespace sightline
