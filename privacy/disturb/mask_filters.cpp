#include "privacy/disturb/mask_filters.h"

namespace sightline {
namespace {

/// Three uniform draws of variance 1 from one number.
Eigen::Array3d evenNoise(Random& random) {
    constexpr std::uint64_t mask = (1U << 21) - 1;
    const std::uint64_t bits = random.bits();
    const Eigen::Array3i parts(static_cast<int>(bits & mask), static_cast<int>((bits >> 21) & mask),
                               static_cast<int>((bits >> 42) & mask));
    return (parts.cast<double>() / mask - 0.5) * std::sqrt(12.0);
}

}  // namespace

Style::Style(const StyleTuning& tuning, double strength, Random& random)
    : tuning_(tuning), amount_(std::min(strength, 1.0)), liveliness_(tuning.typical) {
    // Log-normal, so that half and double are equally likely.
    decoyGain_ = (0.4 * decoyDraw(random).array()).exp();
    const double shakiness = decoyDraw(random).x();
    tremorSize_ = strength * tuning.tremor * (0.8 * shakiness + 0.35 * decoyDraw(random).array()).exp();
    tremor_ = evenNoise(random);
}

Eigen::Vector3d Style::change(const Eigen::Vector3d& quick, double seconds, Random& random) {
    liveliness_ += forgetting_.share(seconds) * (quick.array().abs() - liveliness_);
    const Eigen::Array3d gain = ((tuning_.typical.array() / liveliness_.max(1e-9)).sqrt() * decoyGain_).max(0.4).min(2);
    const double kept = 1 - trailingShare(seconds, 0.05);
    tremor_ = kept * tremor_ + std::sqrt(1 - kept * kept) * evenNoise(random);
    return amount_ * softLimit((gain - 1) * quick.array(), tuning_.limit) + (tremorSize_ * tremor_).matrix();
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
