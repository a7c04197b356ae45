#pragma once

#include <filesystem>
#include <string>

#include "privacy/motion/trajectory.h"

namespace sightline {

struct ClockRun {
    /// Its times start at 0 and never decrease.
    Trajectory trajectory;
    /// On the clock of the rows as they were logged.
    double startTime = 0;
};

/// Splits rows where their clock restarts, sorts the few that are out of order, and spreads out those that were stamped
/// in bursts as they arrived. `file` names them in the notes that it adds.
std::vector<ClockRun> mendClock(Trajectory logged, const std::vector<std::size_t>& rowsBeforeHeaders,
                                const std::filesystem::path& file, std::vector<std::string>& notes);

}  // namespace sightline
