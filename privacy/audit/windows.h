#pragma once

#include <string>

#include "privacy/attack/classifier.h"
#include "privacy/motion/trajectory.h"

namespace sightline {

/// What an attacker notes of one recording: a row for each window, with NaN for what was not tracked.
struct Windows {
    WindowTable values;
    /// Seconds into the recording at which each window ends.
    std::vector<double> ends;
};

/// One way to look at a recording. It gives no windows for one that is too short.
struct View {
    std::string name;
    std::function<Windows(const Trajectory& trajectory)> describe;
};

/// Ten seconds as posture, speeds, jerkiness, slow motion, gaps, and each device's couplings and spectrum.
Windows profileWindows(const Trajectory& trajectory);
/// How many of a profile's first columns come from the head alone.
int headProfileWidth();

/// Ten seconds as the clock's rhythm and the gaps in tracking, without any pose.
Windows timingWindows(const Trajectory& trajectory);

}  // namespace sightline
