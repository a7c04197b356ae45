#include "privacy/recording/column_mapping.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/files/json.h"
#include "privacy/motion/trajectory.h"
#include "privacy/recording/file_frame.h"

namespace sightline {
namespace {

constexpr const char* mappingFormat = "sightline-column-mapping";

void checkWidth(Device device, const char* part, const std::vector<std::string>& columns, std::size_t width) {
    if (columns.size() <= 1 || columns.size() == width) return;
    throw InputError(fmt::format("{}_{} needs {} columns, or one that holds a whole vector; it has {}",
                                 deviceNames[device], part, width, columns.size()));
}

}  // namespace

SettingList ColumnMapping::describe() {
    std::vector<std::string> axesNames;
    axesNames.reserve(namedAxes.size());
    for (const auto& named : namedAxes) axesNames.emplace_back(named.first);
    SettingList settings{
        Setting("time", &time, "Time column", "The column that holds each row's time."),
        Setting("time_unit", enumTarget(&timeUnit), "Time unit", "The unit of a time that is a number.")
            .oneOf({"s", "ms", "us", "ns"}),
        Setting("rate", &rateHz, "Rate", "Rows per second, for a table with no time column.")
            .in("Hz")
            .between(0.1, 1e5),
        Setting("length_unit", enumTarget(&lengthUnit), "Length unit", "The unit of positions.")
            .oneOf({"m", "cm", "mm"}),
        Setting("rotation", enumTarget(&rotationForm), "Rotation", "What the rotation columns hold, in their order.")
            .oneOf({"xyzw", "wxyz", "euler-degrees", "euler-radians"}),
        Setting("euler_axes", &eulerAxes, "Euler axes",
                "The axis of each Euler column, outermost turn first. Unity's yaw, pitch and roll are +y +x +z.")
            .suggesting({"+y +x +z", "+z +y +x", "+z -y -x", "+x +y +z"}),
        Setting("axes", &axes, "World axes", "The axes that point right, up and forward, such as +x +y -z, or a name.")
            .suggesting(axesNames),
        Setting("device_axes", &deviceAxes, "Device axes", "The same for the device itself; empty if as the world's.")
            .suggesting(axesNames)};
    for (const Device device : allDevices) {
        const std::string key(deviceNames[device]);
        settings.emplace_back(key + "_position", &devices[device].position, "Position", "The x, y and z columns.");
        settings.emplace_back(key + "_rotation", &devices[device].rotation, "Rotation", "The rotation's columns.");
    }
    return settings;
}

bool ColumnMapping::onlyAmends() const {
    return std::ranges::all_of(devices, &DeviceColumns::empty) && (rateHz || lengthUnitGiven);
}

int ColumnMapping::rotationWidth() const {
    return rotationForm == RotationForm::EulerDegrees || rotationForm == RotationForm::EulerRadians ? 3 : 4;
}

double ColumnMapping::unitsPerSecond() const {
    return std::array{1.0, 1e3, 1e6, 1e9}[static_cast<int>(timeUnit)];
}

double ColumnMapping::unitsPerMetre() const {
    return std::array{1.0, 1e2, 1e3}[static_cast<int>(lengthUnit)];
}

void checkMapping(const ColumnMapping& mapping) {
    if (mapping.time.empty() != mapping.rateHz.has_value()) throw InputError("give either a time column or a rate");
    const auto first = std::ranges::find_if_not(mapping.devices, &DeviceColumns::empty);
    if (first == mapping.devices.end()) throw InputError("no position or rotation columns are given");
    for (const Device device : allDevices) {
        const DeviceColumns& columns = mapping.devices[device];
        if (columns.empty()) continue;
        checkWidth(device, "position", columns.position, 3);
        checkWidth(device, "rotation", columns.rotation, mapping.rotationWidth());
        if (columns.position.empty() != first->position.empty() ||
            columns.rotation.empty() != first->rotation.empty()) {
            throw InputError("all devices must have the same parts: positions, rotations or both");
        }
    }
    static_cast<void>(FileFrame(mapping));
}

ColumnMapping loadMapping(const std::filesystem::path& file) {
    const JsonNode root = JsonNode::read(file, megabyte);
    root.requireFormat(mappingFormat, 1);
    ColumnMapping mapping;
    readSettings(root, mapping.describe(), {"format", "version"});
    mapping.lengthUnitGiven = root.has("length_unit");
    if (mapping.onlyAmends()) return mapping;
    // A default for any of these would be a silent guess at what the numbers mean.
    const auto require = [&](const char* key, bool matters) {
        if (matters && !root.has(key)) root.fail(fmt::format("\"{}\" is missing", key));
    };
    const auto uses = [&](std::vector<std::string> DeviceColumns::*part) {
        return std::ranges::any_of(mapping.devices,
                                   [part](const DeviceColumns& each) { return !(each.*part).empty(); });
    };
    require("axes", true);
    require("time_unit", !mapping.time.empty());
    require("length_unit", uses(&DeviceColumns::position));
    require("rotation", uses(&DeviceColumns::rotation));
    require("euler_axes", mapping.rotationWidth() == 3);
    try {
        checkMapping(mapping);
    } catch (const InputError& error) {
        root.fail(error.what());
    }
    return mapping;
}

void saveMapping(const std::filesystem::path& file, ColumnMapping mapping) {
    Json json = versionedJson(mappingFormat, 1);
    json.update(toJson(mapping.onlyAmends() ? only(mapping.describe(), {"rate", "length_unit"}) : mapping.describe()));
    if (mapping.onlyAmends() && !mapping.lengthUnitGiven) json.erase("length_unit");
    writeJsonFile(file, json);
}

}  // namespace sightline
