#pragma once

// The half of `mask` that sees the true poses, and turns them into coarse goals.
#include "core/arithmetic/rotations.h"

namespace sightline {

/// The length of a plain code for the goals: for each change, how long after the last one it came, its axis and its
/// step. An entropy coder would need less.
class GoalBits {
public:
    void setTime(double time) { time_ = time; }
    void addStep(double cells);
    [[nodiscard]] double total() const { return total_; }

private:
    double time_ = 0;
    double lastChange_ = 0;
    double total_ = 0;
};

/// A point of a lattice that is dragged after an aim: it stays while the aim is within `tolerance`, and then moves no
/// further than it must. So small moves vanish, and every other one is cut short.
class LatticeGoal {
public:
    /// `tolerance` is more than half of `cell`, or the goal would flicker at a border.
    LatticeGoal(Eigen::Vector3d origin, Eigen::Vector3d cell, Eigen::Vector3d tolerance)
        : origin_(std::move(origin)), cell_(std::move(cell)), tolerance_(std::move(tolerance)) {}

    void follow(const Eigen::Vector3d& aim, GoalBits& bits);
    [[nodiscard]] Eigen::Vector3d point() const { return origin_ + cell_.cwiseProduct(index_); }
    [[nodiscard]] const Eigen::Vector3d& tolerance() const { return tolerance_; }

private:
    Eigen::Vector3d origin_;
    Eigen::Vector3d cell_;
    Eigen::Vector3d tolerance_;
    Eigen::Vector3d index_ = Eigen::Vector3d::Zero();
};

/// The same for an orientation, which turns by whole cells about its own axes.
class TurnGoal {
public:
    TurnGoal(Eigen::Quaterniond start, double tolerance) : orientation_(std::move(start)), tolerance_(tolerance) {}

    void follow(const Eigen::Quaterniond& aim, GoalBits& bits);
    [[nodiscard]] const Eigen::Quaterniond& orientation() const { return orientation_; }
    [[nodiscard]] double tolerance() const { return tolerance_; }

private:
    Eigen::Quaterniond orientation_;
    double tolerance_;
};

/// The share of a new value in a running mean over about `memory` seconds. Until that much time has passed it is the
/// plain mean so far, so a habit is known from the first pose.
class Forgetting {
public:
    explicit Forgetting(double memory) : memory_(memory) {}

    double share(double seconds);

private:
    double memory_;
    double seen_ = 0;
};

/// Leaves a short vector nearly as it is, and bends a long one smoothly to below `limit`.
Eigen::Vector3d softLimit(const Eigen::Vector3d& vector, double limit);

}  // namespace sightline
