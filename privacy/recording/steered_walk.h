#pragma once

#include "privacy/motion/body.h"
#include "privacy/motion/trajectory.h"

namespace sightline {

/// The keys that are held.
struct Steering {
    /// −1, 0 or 1 each.
    int forward = 0;
    int right = 0;
    int turnLeft = 0;
    bool crouch = false;
};

/// A head that someone steers with keyboard and mouse, recorded at 50 Hz on a floor at y = 0.
class SteeredWalk {
public:
    /// It stays within `halfSide` metres of the origin on both level axes.
    explicit SteeredWalk(double halfSide);

    /// In degrees, to the left and upwards.
    void look(double yaw, double pitch);
    /// Moves on by `seconds`, and records the poses passed if `recording`.
    void advance(double seconds, const Steering& steering, bool recording);

    [[nodiscard]] Pose head() const { return {position_, toOrientation(angles_)}; }
    [[nodiscard]] const Trajectory& recorded() const { return recorded_; }

private:
    void step(const Steering& steering);

    double halfSide_;
    Eigen::Vector3d position_{0, typicalEyeHeight, 0};
    Eigen::Vector3d velocity_ = Eigen::Vector3d::Zero();
    Angles angles_;
    Angles aim_;
    double secondsOwed_ = 0;
    Trajectory recorded_;
};

}  // namespace sightline
