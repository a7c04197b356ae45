#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/arithmetic/pose.h"

namespace sightline {

/// Indexes `Sample::poses`.
enum Device { Head, LeftHand, RightHand };
inline constexpr std::array allDevices{Head, LeftHand, RightHand};
inline constexpr std::array bothHands{LeftHand, RightHand};
inline constexpr std::array<std::string_view, 3> deviceNames{"head", "left", "right"};

/// Indexed by Device.
using DeviceSet = std::array<bool, 3>;

/// One moment of a recording. A device that was not tracked then has no pose.
struct Sample {
    /// Seconds since the recording's first row.
    double time = 0;
    std::array<std::optional<Pose>, 3> poses;

    bool operator==(const Sample& other) const;
};

/// What the poses hold. What they lack stays at zero or the identity.
struct PoseParts {
    bool positions = true;
    bool orientations = true;
};

struct Trajectory {
    /// Times never decrease, but may be uneven or repeat.
    std::vector<Sample> samples;
    PoseParts parts;

    [[nodiscard]] double seconds() const;
    [[nodiscard]] bool tracks(Device device) const;
};

/// The pose at `time`, interpolated between samples and across gaps, and held beyond the ends.
/// Nothing if the device is never tracked.
std::optional<Pose> poseAt(const Trajectory& trajectory, Device device, double time);

/// The median of each coordinate of the head over all the trajectories. Zero if none tracks it.
Eigen::Vector3d medianHeadPosition(const std::vector<const Trajectory*>& trajectories);

struct TrajectorySummary {
    std::size_t poses = 0;
    double seconds = 0;
    /// From the median interval, which pauses do not move.
    double rateHz = 0;
    std::vector<Device> devices;
    /// Rows in which one of `devices` has no pose.
    std::size_t incompleteRows = 0;
    /// Rows whose head pose equals the one before.
    std::size_t repeatedRows = 0;
    /// In metres, with a straight line across each gap.
    double headPath = 0;
};

TrajectorySummary summarize(const Trajectory& trajectory);

}  // namespace sightline
