#pragma once

#include <QRegularExpression>

#include "privacy/motion/trajectory.h"

namespace sightline {

/// The device that a rigid body or a skeleton's joint stands for, as in "HMD", "Actor:LHand" or "hand_r".
inline std::optional<Device> deviceOfBodyPart(const std::string& name) {
    const auto whole = [](const QString& words) {
        return QRegularExpression("(^|[:_ .-])(" + words + ")$", QRegularExpression::CaseInsensitiveOption);
    };
    const auto hand = [&](const QString& side) {
        return whole(QString("(%1)[_ .-]?(hand|wrist|controller)|(hand|wrist|controller)[_ .-]?(%1)").arg(side));
    };
    static const std::array patterns{whole("head|hmd|headset"), hand("left|l"), hand("right|r")};
    for (const Device device : allDevices) {
        if (QString::fromStdString(name).contains(patterns[device])) return device;
    }
    return std::nullopt;
}

/// Names that `deviceOfBodyPart` knows.
inline constexpr std::array bodyPartNames{"Head", "LeftHand", "RightHand"};

}  // namespace sightline
