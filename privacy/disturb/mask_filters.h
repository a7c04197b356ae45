#pragma once

// The causal filters that `mask` is made of. Each takes the seconds since its last input, so any rate will do.
#include <algorithm>

#include "core/arithmetic/rotations.h"
#include "privacy/disturb/noise.h"

namespace sightline {

/// The share of a new value in a running mean over about `memory` seconds. Until that much time has passed it is the
/// plain mean so far, so the first value is replaced whole and never shows through.
class Forgetting {
public:
    explicit Forgetting(double memory, double headStart = 0) : memory_(memory), seen_(headStart) {}

    double share(double seconds) {
        // A pose after a gap is one observation, however long the gap was.
        seconds = std::min(seconds, 0.1);
        seen_ = seen_ * memory_ / (memory_ + seconds) + seconds;
        return seconds / seen_;
    }

private:
    double memory_;
    double seen_;
};

/// The share of a new value in a filter that trails its input by `lag` seconds.
inline double trailingShare(double seconds, double lag) {
    return seconds / (lag + seconds);
}

inline void turnTowards(Eigen::Quaterniond& mean, const Eigen::Quaterniond& rotation, double share) {
    mean.coeffs() += share * (signedLike(rotation, mean).coeffs() - mean.coeffs());
    mean.normalize();
}

/// Leaves a short vector nearly as it is, and bends a long one smoothly to below `limit`.
inline Eigen::Vector3d softLimit(const Eigen::Vector3d& vector, double limit) {
    const double ratio = vector.squaredNorm() / (limit * limit);
    return vector / std::sqrt(std::sqrt(1 + ratio * ratio));
}

/// Three standard normal draws, held within two deviations so that no session gets a grotesque decoy.
inline Eigen::Vector3d decoyDraw(Random& random) {
    return normalVector(random).cwiseMax(-2).cwiseMin(2);
}

/// How a kind of motion is restyled.
struct StyleTuning {
    /// Motion quicker than this many seconds is scaled.
    double lag;
    /// The population's mean size of that motion on each axis, in metres or radians.
    Eigen::Vector3d typical;
    /// The most that scaling may add.
    double limit;
    /// The usual size of the added tremor.
    double tremor;
    /// The same for a slower sway, which covers how still someone is at rest.
    double sway;
};

/// Noise whose size on each axis is a decoy, drawn once.
class Shake {
public:
    /// It forgets its past in about `lag` seconds. `spread` is the deviation of the logarithm of its size.
    Shake(double size, double spread, double lag, Random& random);

    const Eigen::Vector3d& next(double seconds, Random& random);

private:
    double lag_;
    Eigen::Array3d size_;
    Eigen::Vector3d value_;
};

/// Hides how briskly and how steadily someone moves. Quick motion is scaled three quarters of the way to the
/// population's liveliness and then by a decoy factor, and a decoy tremor covers the true one.
class Style {
public:
    Style(const StyleTuning& tuning, double strength, Random& random);

    /// `quick` is how far the input is ahead of a copy that trails it by `lag`. Returns what to add to the input.
    Eigen::Vector3d change(const Eigen::Vector3d& quick, double seconds, Random& random);

    [[nodiscard]] double lag() const { return tuning_.lag; }

private:
    StyleTuning tuning_;
    double amount_;
    Eigen::Array3d decoyGain_;
    Forgetting forgetting_{20, 2};
    Eigen::Array3d liveliness_;
    Shake tremor_;
    Shake drift_;
    Eigen::Vector3d sway_ = Eigen::Vector3d::Zero();
};

class PositionStyle {
public:
    PositionStyle(const StyleTuning& tuning, double strength, Random& random) : style_(tuning, strength, random) {}
    Eigen::Vector3d change(const Eigen::Vector3d& position, double seconds, Random& random);

private:
    Style style_;
    std::optional<Eigen::Vector3d> trailing_;
};

class TurnStyle {
public:
    TurnStyle(const StyleTuning& tuning, double strength, Random& random) : style_(tuning, strength, random) {}
    /// A turn in the device's own frame.
    Eigen::Quaterniond change(const Eigen::Quaterniond& orientation, double seconds, Random& random);

private:
    Style style_;
    std::optional<Eigen::Quaterniond> trailing_;
};

}  // namespace sightline
