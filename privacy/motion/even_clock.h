#pragma once

#include "privacy/motion/trajectory.h"

namespace sightline {

/// The rows that were current at even steps of time, without the first second, in which people are still putting the
/// headset on. A long pause in the clock is skipped.
std::vector<const Sample*> evenRows(const Trajectory& trajectory, double rateHz);

/// `count` samples at even steps from `start`, with their times from 0. A device that is tracked on both sides of a
/// step is interpolated. Otherwise, and in a long pause of the clock, it is untracked.
Trajectory resampled(const Trajectory& trajectory, double start, std::size_t count, double rateHz);

}  // namespace sightline
