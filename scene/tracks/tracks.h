#pragma once

#include "core/base/progress.h"
#include "scene/model/scene.h"

// Recorded tracks of real things, as AR scenes.
namespace sightline {

inline constexpr std::size_t maxTrackFileBytes = std::size_t{64} << 20;

struct RecordedTrack {
    std::string name;
    ObjectShape shape = ObjectShape::Pedestrian;
    /// Width, height and length; 0 where it is not known.
    Eigen::Vector3d size = Eigen::Vector3d::Zero();
    /// At least one, in rising order of time from 0. Each is the middle of its base.
    std::vector<Waypoint> points = {};
};

/// Seen by someone whose eye follows `eye`: a driver with a windshield's holograms, or a walker with a headset's.
/// Each object is there from its first point to its last.
Scene sceneOfTracks(const std::vector<RecordedTrack>& tracks, const std::vector<Waypoint>& eye, bool drives,
                    std::vector<Detection> detections = {});

/// The shape for a class as data sets name it, such as Truck or person_sitting. Nothing if it is not known.
std::optional<ObjectShape> shapeOfClass(const std::string& name);

/// Turns the user's head as `head` turned from its mean heading, and keeps their path. A short recording plays back
/// and forth.
void turnHeadLike(User& user, const std::vector<std::pair<double, Pose>>& head, double seconds);

struct TrackImportSettings {
    std::filesystem::path source;
    std::string drive;
    std::string wearer;

    SettingList describe();
};

/// `source` is a folder of KITTI tracking drives, one drive's label file, or a table.
Scene importTracks(const TrackImportSettings& settings, const Progress& progress = {});

}  // namespace sightline
