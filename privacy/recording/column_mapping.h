#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/settings/settings.h"

namespace sightline {

enum class TimeUnit { Seconds, Milliseconds, Microseconds, Nanoseconds };
enum class LengthUnit { Metres, Centimetres, Millimetres };
enum class RotationForm { QuaternionXyzw, QuaternionWxyz, EulerDegrees, EulerRadians };

/// Columns by name, or by number from 1 in a table with no header. One name stands for a cell like `(x, y, z)`.
struct DeviceColumns {
    std::vector<std::string> position;
    std::vector<std::string> rotation;

    [[nodiscard]] bool empty() const { return position.empty() && rotation.empty(); }
};

/// Where a table keeps its poses, and what its numbers mean.
struct ColumnMapping {
    std::string name = "mapping";
    std::string time;
    TimeUnit timeUnit = TimeUnit::Seconds;
    /// For a table with no time column.
    std::optional<double> rateHz;
    LengthUnit lengthUnit = LengthUnit::Metres;
    RotationForm rotationForm = RotationForm::QuaternionXyzw;
    /// The world's axes that point right, up and forward, such as "+x +y -z", or a name from `namedAxes`.
    std::string axes = "unity";
    /// The same for the tracked device's own axes. Empty: as the world's.
    std::string deviceAxes;
    /// The axes of the three Euler columns, outermost turn first. A vector cell holds them in the order x, y, z.
    std::string eulerAxes = "+y +x +z";
    /// Indexed by Device.
    std::array<DeviceColumns, 3> devices;
    /// A further column that a known layout has, where its own names are too common to recognise it by.
    std::string signatureColumn;
    /// A column that shows a table not to be of this layout.
    std::string contraryColumn;
    /// The device's axes in another kind of file with the same header. The first pose tells: it is upright.
    std::string otherDeviceAxes;
    /// Set where quaternions were composed from Euler angles in the wrong order, which this is.
    std::string misorderedEulerAxes;
    /// The user has stated it, so it is not doubted.
    bool lengthUnitGiven = false;

    SettingList describe();

    /// It names no columns, and only gives a known layout the rate or the length unit.
    [[nodiscard]] bool onlyAmends() const;
    [[nodiscard]] int rotationWidth() const;
    [[nodiscard]] double unitsPerSecond() const;
    [[nodiscard]] double unitsPerMetre() const;
};

/// Throws an InputError with the cause if the mapping is incomplete or contradicts itself.
void checkMapping(const ColumnMapping& mapping);

ColumnMapping loadMapping(const std::filesystem::path& file);
void saveMapping(const std::filesystem::path& file, ColumnMapping mapping);

}  // namespace sightline
