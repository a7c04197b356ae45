#pragma once

#include "scene/tracks/tracks.h"

// The KITTI tracking benchmark (Geiger, Lenz, Urtasun 2012): label/, oxts/ and calib/ hold a file for each drive, and
// detections/CLASS/ may hold a detector's.
namespace sightline {

/// In rising order. Throws InputError if `folder` has none.
std::vector<std::string> kittiDrives(const std::filesystem::path& folder);

/// The driver's eye is the camera. It starts above the origin, facing −Z, and stays 1.65 m above y = 0, so heights are
/// those above the road under the car.
Scene importKittiDrive(const std::filesystem::path& folder, const std::string& drive, const Progress& progress = {});

}  // namespace sightline
