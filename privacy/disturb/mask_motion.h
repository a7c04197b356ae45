#pragma once

// The half of `mask` that makes motion. It sees goals and noise, and no true pose.
#include "privacy/disturb/noise.h"

namespace sightline {

/// A factor between 1 / `spread` and `spread`, drawn so that half and double are equally likely.
double decoyFactor(Noise& noise, double spread);

/// How lively the decoy is. Lively people are lively with every device and on every axis, so a decoy that varied only
/// axis by axis would average out.
struct Temper {
    explicit Temper(Noise& noise);

    double size;
    double pace;
};

/// A critically damped approach to a goal, which hurries when the goal is far.
class Glide {
public:
    /// `quickness` is in radians a second, and `tolerance` is how far a near goal is on each axis.
    Glide(double quickness, const Eigen::Vector3d& tolerance, Noise& noise);

    /// How far to move in this time, when the goal is at `away`.
    Eigen::Vector3d step(const Eigen::Vector3d& away, double seconds);
    [[nodiscard]] Eigen::Vector3d velocity() const { return velocity_; }

private:
    Eigen::Array3d quickness_;
    Eigen::Array3d tolerance_;
    Eigen::Array3d velocity_ = Eigen::Array3d::Zero();
};

/// Three numbers of position, then three of rotation.
using PoseOffset = Eigen::Vector<double, 6>;

/// The idle motion of someone who does not exist: smooth moves and rests at several paces. How large, quick and
/// restless each axis is, and how the axes go together, are drawn anew for each recording.
class Wander {
public:
    Wander(const PoseOffset& size, const Temper& temper, Noise& noise);

    /// `speeds` are those of the glide that it is added to. It fills in what they leave, so that a still person and a
    /// lively one move nearly as much.
    PoseOffset advance(const PoseOffset& speeds, double seconds, Noise& noise);

private:
    struct Mover {
        double size = 0;
        double usualSeconds = 0;
        double restChance = 0;
        double from = 0;
        double to = 0;
        double seconds = 0;
        double elapsed = 0;

        double advance(double step, Noise& noise);
    };
    static constexpr int paceCount = 3;

    std::array<std::array<Mover, paceCount>, 6> movers_;
    Eigen::Matrix<double, 6, 6> mixing_;
    PoseOffset size_;
    PoseOffset recentSpeeds_ = PoseOffset::Zero();
};

}  // namespace sightline
