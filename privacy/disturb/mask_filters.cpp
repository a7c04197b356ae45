#include "privacy/disturb/mask_filters.h"

namespace sightline {
namespace {

constexpr double tremorLag = 0.05;
constexpr double swayLag = 0.25;

/// Three uniform draws of variance 1 from one number.
Eigen::Array3d evenNoise(Random& random) {
    constexpr std::uint64_t mask = (1U << 21) - 1;
    const std::uint64_t bits = random.bits();
    const Eigen::Array3i parts(static_cast<int>(bits & mask), static_cast<int>((bits >> 21) & mask),
                               static_cast<int>((bits >> 42) & mask));
    return (parts.cast<double>() / mask - 0.5) * std::sqrt(12.0);
}

}  // namespace

Shake::Shake(double size, double spread, double lag, Random& random) : lag_(lag) {
    // People who shake more do so on every axis, so most of the spread is shared.
    const double shared = decoyDraw(random).x();
    size_ = size * (spread * (0.9 * shared + 0.45 * decoyDraw(random).array())).exp();
    value_ = size_ * evenNoise(random);
}

const Eigen::Vector3d& Shake::next(double seconds, Random& random) {
    const double kept = 1 - trailingShare(seconds, lag_);
    return value_ = kept * value_.array() + std::sqrt(1 - kept * kept) * size_ * evenNoise(random);
}

Style::Style(const StyleTuning& tuning, double strength, Random& random)
    : tuning_(tuning),
      amount_(std::min(strength, 1.0)),
      // Log-normal, so that half and double are equally likely.
      decoyGain_((0.4 * decoyDraw(random).array()).exp()),
      liveliness_(tuning.typical),
      tremor_(strength * tuning.tremor, 0.85, tremorLag, random),
      drift_(strength * tuning.sway, 0.7, swayLag, random) {}

Eigen::Vector3d Style::change(const Eigen::Vector3d& quick, double seconds, Random& random) {
    liveliness_ += forgetting_.share(seconds) * (quick.array().abs() - liveliness_);
    const Eigen::Array3d halfWay = (tuning_.typical.array() / liveliness_.max(1e-9)).sqrt();
    const Eigen::Array3d gain = (halfWay * halfWay.sqrt() * decoyGain_).max(0.4).min(2);
    sway_ += trailingShare(seconds, swayLag) * (drift_.next(seconds, random) - sway_);
    return amount_ * softLimit((gain - 1) * quick.array(), tuning_.limit) + tremor_.next(seconds, random) + sway_;
}

Eigen::Vector3d PositionStyle::change(const Eigen::Vector3d& position, double seconds, Random& random) {
    if (!trailing_) trailing_ = position;
    *trailing_ += trailingShare(seconds, style_.lag()) * (position - *trailing_);
    return style_.change(position - *trailing_, seconds, random);
}

Eigen::Quaterniond TurnStyle::change(const Eigen::Quaterniond& orientation, double seconds, Random& random) {
    if (!trailing_) trailing_ = orientation;
    turnTowards(*trailing_, orientation, trailingShare(seconds, style_.lag()));
    const Eigen::Quaterniond ahead = trailing_->conjugate() * orientation;
    // The axis times the angle's sine: unlike the angle itself, it does not jump at half a turn.
    return fromRotationVector(style_.change(2 * ahead.w() * ahead.vec(), seconds, random));
}

}  // namespace sightline
