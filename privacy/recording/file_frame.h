#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "core/arithmetic/pose.h"
#include "privacy/recording/column_mapping.h"

namespace sightline {

/// Each system's axes that point right, up and forward.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 6> namedAxes{{{"unity", "+x +y +z"},
                                                                                         {"openxr", "+x +y -z"},
                                                                                         {"unreal", "+y +z +x"},
                                                                                         {"ros", "-y +z +x"},
                                                                                         {"blender", "+x +z +y"},
                                                                                         {"opencv", "+x -y +z"}}};

/// Converts between a file's units, axes and rotation form and Sightline's own.
class FileFrame {
public:
    /// Throws an InputError with the cause if the mapping's axes are not valid.
    explicit FileFrame(const ColumnMapping& mapping);

    [[nodiscard]] Eigen::Vector3d readPosition(const Eigen::Vector3d& numbers) const;
    [[nodiscard]] Eigen::Vector3d writePosition(const Eigen::Vector3d& position) const;

    /// Euler angles take the first three numbers. A quaternion keeps its length.
    [[nodiscard]] Eigen::Quaterniond readRotation(const Eigen::Vector4d& numbers) const;
    [[nodiscard]] Eigen::Vector4d writeRotation(const Eigen::Quaterniond& orientation) const;

    /// Which of x, y and z each Euler angle turns about.
    [[nodiscard]] Eigen::Vector3i eulerOrder() const;

private:
    [[nodiscard]] Eigen::Quaterniond inRightOrder(const Eigen::Quaterniond& misordered) const;
    [[nodiscard]] Eigen::Quaterniond inWrongOrder(const Eigen::Quaterniond& rotation) const;

    RotationForm form_;
    double unitsPerMetre_;
    Eigen::Matrix3d insideFromFile_;
    /// The same for axes of rotation, which a mirror reverses.
    Eigen::Matrix3d insideFromFileAxis_;
    Eigen::Quaterniond worldAxesFromDeviceAxes_;
    /// One in each row.
    Eigen::Matrix3d eulerAxes_;
    std::optional<Eigen::Matrix3d> misorderedAxes_;
};

}  // namespace sightline
