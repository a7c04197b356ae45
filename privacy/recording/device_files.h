#pragma once

#include <filesystem>
#include <optional>

#include "privacy/motion/trajectory.h"

namespace sightline {

/// What a file's name says where a recording has a file per device, as with HeadLog_3.csv and LeftHandLog_3.csv.
struct DeviceFileName {
    Device device = Head;
    /// The path without the device's word and the extension, which the files of one recording share.
    std::string recording;
};

std::optional<DeviceFileName> parseDeviceFileName(const std::filesystem::path& relativePath);

/// The files of each recording, the head's first. Hands' files with no head's file stay on their own.
std::vector<std::vector<std::filesystem::path>> groupDeviceFiles(
    const std::vector<std::filesystem::path>& relativePaths);

/// Gives each sample of `target` the hand's pose from the nearest row of `source`, if one is near enough.
/// `lag` is how many seconds after `target` the source starts.
void joinHand(Trajectory& target, const Trajectory& source, Device hand, double lag);

}  // namespace sightline
