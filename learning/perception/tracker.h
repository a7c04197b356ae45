#pragma once

#include <span>

#include "scene/model/scene.h"

namespace sightline {

/// From this confidence on, a track counts as a hazard.
inline constexpr float believedConfidence = 0.4F;

/// Something that has been detected, as of the tracker's last frame.
struct TrackedObject {
    bool vehicle = false;
    /// The middle of its base.
    Eigen::Vector3d position = Eigen::Vector3d::Zero();
    Eigen::Vector3d velocity = Eigen::Vector3d::Zero();
    double yaw = 0;
    Eigen::Vector3d size = Eigen::Vector3d::Ones();
    /// From 0 to 1. It rises with each detection, by its score, and fades in between.
    double confidence = 0;
    double unseenSeconds = 0;
    /// Of position and velocity along either level axis.
    Eigen::Matrix2d covariance = Eigen::Matrix2d::Zero();
};

/// Joins detections into tracks, each with a Kalman filter for steady motion over the ground. Every policy and the
/// guard work from its tracks.
class Tracker {
public:
    /// Moves every track on, and drops those that have been lost.
    void predict(double elapsed);
    /// One sensor's frame. Several may follow one prediction.
    void correct(std::span<const Detection> detections);

    [[nodiscard]] const std::vector<TrackedObject>& tracks() const { return tracks_; }

private:
    std::vector<TrackedObject> tracks_;
};

/// Over the ground.
inline double levelDistanceSquared(const Eigen::Vector3d& first, const Eigen::Vector3d& second) {
    return Eigen::Vector2d(first.x() - second.x(), first.z() - second.z()).squaredNorm();
}

}  // namespace sightline
