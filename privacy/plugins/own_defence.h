#pragma once

#include "core/base/progress.h"
#include "privacy/disturb/disturb_settings.h"
#include "privacy/motion/trajectory.h"

namespace sightline {

/// The built-in mechanisms, then the user's own defences.
std::vector<std::string> defenceNames();

/// What the user's own program, or folder of output, that `settings.mechanism` names makes of `truth`, sample for
/// sample. A folder's recording is found by the end of `recordingName`, which may be a path.
Trajectory runOwnDefence(const DisturbSettings& settings, const std::string& recordingName, const Trajectory& truth,
                         const Progress& progress = {});

/// It changes when the defence's command, or a file that it names, does. Empty for a built-in mechanism.
std::string ownDefenceStamp(const std::string& name);

/// Throws unless `released` has a row for each of `truth`, and poses where that has them. `source` names the defence.
void requireWholeRelease(const Trajectory& truth, const Trajectory& released, const std::string& source);

}  // namespace sightline
