#pragma once

#include "core/base/error.h"
#include "core/process/own_methods.h"
#include "privacy/plugins/own_defence.h"

// The two kinds of defence behind `runOwnDefence`. Each gives a row for each of the truth's.
namespace sightline {

Trajectory runDefenceProgram(const OwnMethod& program, const DisturbSettings& settings, const Trajectory& truth,
                             const Progress& progress);

Trajectory readDefenceOutput(const std::filesystem::path& folder, const std::string& recordingName,
                             const Trajectory& truth, const Progress& progress);

}  // namespace sightline
