#include "privacy/attack/signals.h"

#include <fmt/format.h>

#include "core/arithmetic/rotations.h"

namespace sightline {
namespace {

/// Collects columns from functions of a row's number.
class SignalBuilder {
public:
    explicit SignalBuilder(const Stretch& stretch) : stretch_(stretch) {}

    /// `letters` names the numbers that `value` returns; a single number needs none.
    template <typename Function>
    void add(Device device, std::string_view what, std::string_view letters, const Function& value) {
        const std::size_t first = names_.size();
        const std::size_t rows = stretch_.rows.size();
        if (letters.empty()) names_.push_back(fmt::format("{} {}", deviceNames[device], what));
        for (const char letter : letters) names_.push_back(fmt::format("{} {} {}", deviceNames[device], what, letter));
        values_.resize(names_.size() * rows);
        for (std::size_t row = 0; row < rows; ++row) {
            const auto numbers = value(row);
            if constexpr (std::is_arithmetic_v<decltype(numbers)>) {
                values_[first * rows + row] = static_cast<float>(numbers);
            } else {
                for (int i = 0; i < numbers.size(); ++i)
                    values_[(first + i) * rows + row] = static_cast<float>(numbers[i]);
            }
        }
    }

    [[nodiscard]] const Pose& pose(std::size_t row, Device device) const { return *stretch_.rows[row]->poses[device]; }

    [[nodiscard]] Eigen::Quaterniond bodyFromWorld(std::size_t row) const {
        return headingOf(pose(row, Head).orientation).conjugate();
    }

    /// The first row has no row before it within its stretch, and so no velocity.
    [[nodiscard]] Eigen::Vector3d velocity(std::size_t row, Device device) const {
        if (row == 0) return Eigen::Vector3d::Zero();
        return (pose(row, device).position - pose(row - 1, device).position) / interval(row);
    }

    /// In the device's own frame. The angle is taken as twice the sine of its half, which is close for one step.
    [[nodiscard]] Eigen::Vector3d turnRate(std::size_t row, Device device) const {
        if (row == 0) return Eigen::Vector3d::Zero();
        const Eigen::Quaterniond step = pose(row - 1, device).orientation.conjugate() * pose(row, device).orientation;
        return 2 * signedLike(step).vec() / interval(row);
    }

    [[nodiscard]] Signals finish() const {
        return {names_, Eigen::MatrixXf::Map(values_.data(), std::ssize(stretch_.rows), std::ssize(names_))};
    }

private:
    [[nodiscard]] double interval(std::size_t row) const {
        return std::max(stretch_.rows[row]->time - stretch_.rows[row - 1]->time, 1e-3);
    }

    const Stretch& stretch_;
    std::vector<std::string> names_;
    std::vector<float> values_;
};

}  // namespace

Signals worldSignals(const Stretch& stretch, const Channels& channels) {
    SignalBuilder series(stretch);
    for (const Device device : channels.devices) {
        if (channels.parts.orientations) {
            series.add(device, "quaternion", "xyzw", [&](std::size_t row) -> Eigen::Vector4d {
                return signedLike(series.pose(row, device).orientation).coeffs();
            });
        }
        if (!channels.parts.positions) continue;
        series.add(device, "position", "xyz", [&](std::size_t row) -> Eigen::Vector3d {
            return series.pose(row, device).position - stretch.centre;
        });
        for (const Device other : channels.devices) {
            if (other <= device) continue;
            series.add(device, fmt::format("to {} distance", deviceNames[other]), "", [&](std::size_t row) {
                return (series.pose(row, device).position - series.pose(row, other).position).norm();
            });
        }
    }
    return series.finish();
}

Signals speedSignals(const Stretch& stretch, const Channels& channels) {
    SignalBuilder series(stretch);
    for (const Device device : channels.devices) {
        if (channels.parts.positions) {
            series.add(device, "speed", "", [&](std::size_t row) { return series.velocity(row, device).norm(); });
        }
        if (channels.parts.orientations) {
            series.add(device, "turn rate", "", [&](std::size_t row) { return series.turnRate(row, device).norm(); });
        }
    }
    return series.finish();
}

Signals postureSignals(const Stretch& stretch, const Channels& channels) {
    SignalBuilder series(stretch);
    for (const Device device : channels.devices) {
        const auto direction = [&](std::size_t row, const Eigen::Vector3d& axis) -> Eigen::Vector3d {
            return series.bodyFromWorld(row) * (series.pose(row, device).orientation * axis);
        };
        if (channels.parts.orientations) {
            series.add(device, "up", "xyz", [&](std::size_t row) { return direction(row, Eigen::Vector3d::UnitY()); });
        }
        if (channels.parts.orientations && device != Head) {
            series.add(device, "back", "xyz",
                       [&](std::size_t row) { return direction(row, Eigen::Vector3d::UnitZ()); });
        }
        if (channels.parts.positions && device == Head) {
            series.add(Head, "height", "",
                       [&](std::size_t row) { return series.pose(row, Head).position.y() - stretch.centre.y(); });
        } else if (channels.parts.positions) {
            series.add(device, "reach", "xyz", [&](std::size_t row) -> Eigen::Vector3d {
                return series.bodyFromWorld(row) *
                       (series.pose(row, device).position - series.pose(row, Head).position);
            });
        }
    }
    return series.finish();
}

Signals velocitySignals(const Stretch& stretch, const Channels& channels) {
    SignalBuilder series(stretch);
    for (const Device device : channels.devices) {
        if (channels.parts.positions) {
            series.add(device, "velocity", "xyz", [&](std::size_t row) -> Eigen::Vector3d {
                return series.bodyFromWorld(row) * series.velocity(row, device);
            });
        }
        if (channels.parts.orientations) {
            series.add(device, "turn rate", "xyz", [&](std::size_t row) { return series.turnRate(row, device); });
        }
    }
    return series.finish();
}

int windowCount(std::size_t poses, int stride) {
    return poses < windowPoses ? 0 : static_cast<int>(poses - windowPoses) / stride + 1;
}

void addStatistic(WindowFeatures& features, const Signals& series, int stride, const std::string& label,
                  float (*statistic)(const Eigen::Array<float, windowPoses, 1>& window)) {
    const Eigen::Index first = features.values.cols();
    features.values.conservativeResize(windowCount(series.values.rows(), stride), first + series.values.cols());
    for (Eigen::Index signal = 0; signal < series.values.cols(); ++signal) {
        features.names.push_back(series.names[signal] + ", " + label);
        for (Eigen::Index window = 0; window < features.values.rows(); ++window) {
            features.values(window, first + signal) =
                statistic(series.values.col(signal).segment<windowPoses>(window * stride));
        }
    }
}

}  // namespace sightline
