#pragma once

#include "privacy/disturb/disturber.h"
#include "privacy/recording/dataset.h"

namespace sightline {

/// Sample for sample.
Trajectory disturbTrajectory(const Trajectory& trajectory, const DisturbSettings& settings);

/// Each recording has its own noise. The result's notes say what was assumed and what was left undisturbed.
Dataset disturbDataset(const Dataset& dataset, const DisturbSettings& settings, const Progress& progress = {});

/// What someone who releases with these settings must be told.
std::vector<std::string> releaseNotes(const DisturbSettings& settings, const std::vector<double>& guessedFloors);

}  // namespace sightline
