#pragma once

#include "privacy/disturb/calibration.h"
#include "privacy/disturb/disturb_settings.h"
#include "privacy/recording/dataset.h"

namespace sightline {

/// The medians of the recordings' mean postures, each taken only if it lowers the mask's cost on those recordings.
/// `floors` gives the floor, which must be known.
Calibration calibrate(const Dataset& population, const DisturbSettings& floors, const Progress& progress = {});

Calibration loadCalibration(const std::filesystem::path& file);
void saveCalibration(const std::filesystem::path& file, const Calibration& calibration);

/// The one that `settings` names, or the default.
Calibration calibrationOf(const DisturbSettings& settings);

}  // namespace sightline
