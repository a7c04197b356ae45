#pragma once

#include <Eigen/Geometry>

#include "core/arithmetic/pose.h"

// Policies, rewards and the guard see the scene as rectangles on each user's display. Display coordinates are tangents
// of the angle from the line of sight, x to the right and y upwards.
namespace sightline {

/// About one degree in display coordinates.
inline constexpr float oneDegree = static_cast<float>(radians(1));

struct Eye {
    Eigen::Vector3d position = Eigen::Vector3d::Zero();
    /// Its rows are right, up and forwards.
    Eigen::Matrix3f viewFromWorld = Eigen::Matrix3f::Identity();
    /// The top right corner of the display.
    Eigen::Array2f halfView = Eigen::Array2f::Ones();

    [[nodiscard]] Eigen::Vector3f toView(const Eigen::Vector3d& point) const {
        return viewFromWorld * (point - position).cast<float>();
    }
};

struct OrientedBox {
    Eigen::Vector3d centre = Eigen::Vector3d::Zero();
    /// Each column leads from the centre to a face.
    Eigen::Matrix3f halfAxes = Eigen::Matrix3f::Zero();

    /// How far it can sink before it touches the ground.
    [[nodiscard]] float clearance() const {
        return std::max(static_cast<float>(centre.y()) - halfAxes.row(1).cwiseAbs().sum(), 0.0F);
    }
};

/// A rectangle that holds all of a box's picture, and the range of its depth.
struct Footprint {
    Eigen::Array2f low = Eigen::Array2f::Zero();
    Eigen::Array2f high = Eigen::Array2f::Zero();
    float nearest = 0;
    float farthest = 0;

    [[nodiscard]] bool empty() const { return farthest <= 0; }
    [[nodiscard]] Eigen::Array2f centre() const { return (low + high) / 2; }
    [[nodiscard]] Eigen::Array2f halfSize() const { return (high - low) / 2; }
    [[nodiscard]] float area() const { return (high - low).max(0).prod(); }
    /// The part that is on the display.
    [[nodiscard]] Footprint within(const Eye& eye) const {
        return {low.max(-eye.halfView), high.min(eye.halfView), nearest, farthest};
    }
    [[nodiscard]] float overlap(const Footprint& other) const {
        return (high.min(other.high) - low.max(other.low)).max(0).prod();
    }
    /// Whether some of it may be in front of some of `other`.
    [[nodiscard]] bool mayHide(const Footprint& other) const { return nearest < other.farthest; }
};

/// Reaches a little past the display, so that policies see what is about to enter it. Empty for a box further out.
Footprint project(const Eye& eye, const OrientedBox& box);

}  // namespace sightline
