#include "privacy/recording/layouts.h"

#include <fmt/format.h>

#include "privacy/motion/trajectory.h"

namespace sightline {
namespace {

constexpr std::array sideNames{"Head", "Left", "Right"};

/// `prefix` followed by each of the letters.
std::vector<std::string> lettered(const std::string& prefix, std::string_view letters) {
    std::vector<std::string> names;
    for (const char letter : letters) names.push_back(prefix + letter);
    return names;
}

ColumnMapping layout(const std::string& name, const std::string& time, TimeUnit unit, RotationForm form) {
    ColumnMapping mapping;
    mapping.name = name;
    mapping.time = time;
    mapping.timeUnit = unit;
    mapping.rotationForm = form;
    return mapping;
}

/// A camera in a motion-capture room whose Z is up.
ColumnMapping tumLayout() {
    ColumnMapping mapping = layout("tum", "timestamp", TimeUnit::Seconds, RotationForm::QuaternionXyzw);
    mapping.axes = "blender";
    mapping.deviceAxes = "opencv";
    mapping.devices[Head] = {lettered("t", "xyz"), lettered("q", "xyzw")};
    return mapping;
}

/// The inertial unit's X points up and its Z along the cameras; the Vicon marker has X ahead and Z up.
/// The time's heading differs between EuRoC's files.
ColumnMapping eurocLayout(const std::string& time) {
    ColumnMapping mapping = layout("euroc", time, TimeUnit::Nanoseconds, RotationForm::QuaternionWxyz);
    mapping.axes = "ros";
    mapping.deviceAxes = "+y +x +z";
    mapping.otherDeviceAxes = "ros";
    mapping.devices[Head] = {{"p_RS_R_x [m]", "p_RS_R_y [m]", "p_RS_R_z [m]"},
                             {"q_RS_w []", "q_RS_x []", "q_RS_y []", "q_RS_z []"}};
    return mapping;
}

ColumnMapping questCafeLayout() {
    ColumnMapping mapping = layout("quest-cafe", "timeStampNs", TimeUnit::Nanoseconds, RotationForm::EulerDegrees);
    mapping.devices[Head] = {lettered("pos", "XYZ"), lettered("rot", "YXZ")};
    return mapping;
}

ColumnMapping questQueueLayout() {
    ColumnMapping mapping = layout("quest-queue", "Timestamp(ns)", TimeUnit::Nanoseconds, RotationForm::EulerDegrees);
    for (const Device device : allDevices) {
        const std::string name = fmt::format("{}{}", sideNames[device], device == Head ? "" : "Hand");
        mapping.devices[device] = {{name + "Position"}, {name + "Rotation"}};
    }
    return mapping;
}

/// A tracker of the Unity Experiment Framework.
ColumnMapping uxfLayout() {
    ColumnMapping mapping = layout("uxf", "time", TimeUnit::Seconds, RotationForm::EulerDegrees);
    mapping.devices[Head] = {lettered("pos_", "xyz"), lettered("rot_", "yxz")};
    mapping.contraryColumn = "rot_w";
    return mapping;
}

/// The standard form of Rack et al.'s catalogue of XR motion.
ColumnMapping rackLayout() {
    ColumnMapping mapping = layout("rack", "delta_time_ms", TimeUnit::Milliseconds, RotationForm::QuaternionXyzw);
    mapping.lengthUnit = LengthUnit::Centimetres;
    for (const Device device : allDevices) {
        const std::string name = fmt::format("{}{}", deviceNames[device], device == Head ? "" : "_hand");
        mapping.devices[device] = {lettered(name + "_pos_", "xyz"), lettered(name + "_rot_", "xyzw")};
    }
    return mapping;
}

/// Its angles are Unity's, under the wrong names: "pitch" goes full circle and "roll" stops at 90°. Its quaternions,
/// which have Z up, were composed from them with the roll outermost, and so jump by 126° where a viewer looks down.
ColumnMapping mmsys18Layout(RotationForm form, const std::vector<std::string>& columns) {
    ColumnMapping mapping = layout("mmsys18", "timestamp", TimeUnit::Seconds, form);
    if (form == RotationForm::QuaternionWxyz) {
        mapping.axes = "ros";
        mapping.eulerAxes = "-z +y -x";
        mapping.misorderedEulerAxes = "-x +z -y";
    }
    mapping.devices[Head].rotation = columns;
    mapping.signatureColumn = "viewpoint";
    return mapping;
}

}  // namespace

ColumnMapping nthuLayout() {
    ColumnMapping mapping = layout("nthu", "T", TimeUnit::Seconds, RotationForm::QuaternionXyzw);
    for (const Device device : allDevices) {
        const std::string name = sideNames[device];
        mapping.devices[device] = {lettered(name + "p_", "xyz"), lettered(name + "q_", "xyzw")};
    }
    return mapping;
}

ColumnMapping headerlessTumLayout() {
    ColumnMapping mapping = tumLayout();
    mapping.time = "1";
    mapping.devices[Head] = {lettered("", "234"), lettered("", "5678")};
    return mapping;
}

const std::vector<ColumnMapping>& knownLayouts() {
    static const std::vector<ColumnMapping> layouts{nthuLayout(),
                                                    tumLayout(),
                                                    eurocLayout("timestamp"),
                                                    eurocLayout("timestamp [ns]"),
                                                    questCafeLayout(),
                                                    questQueueLayout(),
                                                    mmsys18Layout(RotationForm::QuaternionWxyz, lettered("", "wxyz")),
                                                    mmsys18Layout(RotationForm::EulerRadians, {"pitch", "roll", "yaw"}),
                                                    uxfLayout(),
                                                    rackLayout()};
    return layouts;
}

}  // namespace sightline
