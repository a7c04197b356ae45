#include "privacy/recording/file_frame.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include "core/arithmetic/rotations.h"
#include "core/base/error.h"

namespace sightline {
namespace {

/// Three signed axes, such as "+x +y -z", as the rows of a matrix.
Eigen::Matrix3d parseAxes(const char* key, std::string_view text) {
    static const QRegularExpression pattern(R"(^\s*([+-]?)([xyz])[\s,]*([+-]?)([xyz])[\s,]*([+-]?)([xyz])\s*$)");
    const QRegularExpressionMatch match = pattern.match(QString::fromUtf8(text).toLower());
    Eigen::Matrix3d axes = Eigen::Matrix3d::Zero();
    for (int row = 0; match.hasMatch() && row < 3; ++row) {
        axes(row, match.captured(2 * row + 2).front().unicode() - 'x') = match.captured(2 * row + 1) == "-" ? -1 : 1;
    }
    if (axes.determinant() == 0) {
        throw InputError(fmt::format(R"({}: expected three different axes such as "+x +y -z", found "{}")", key, text));
    }
    return axes;
}

Eigen::Matrix3d insideFromAxes(const char* key, const std::string& text) {
    const QString name = QString::fromStdString(text).toLower();
    const auto named = std::ranges::find_if(namedAxes, [&](const auto& each) { return name == each.first.data(); });
    // Inside, forward is −Z.
    return Eigen::Vector3d(1, 1, -1).asDiagonal() * parseAxes(key, named == namedAxes.end() ? text : named->second);
}

Eigen::Vector3i orderOf(const Eigen::Matrix3d& axes) {
    return (axes.cwiseAbs() * Eigen::Vector3d(0, 1, 2)).cast<int>();
}

/// `axes` has one in each row, outermost turn first.
Eigen::Quaterniond composeTurns(const Eigen::Vector3d& angles, const Eigen::Matrix3d& axes) {
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    for (int i = 0; i < 3; ++i) rotation *= Eigen::Quaterniond(Eigen::AngleAxisd(angles[i], axes.row(i).transpose()));
    return rotation;
}

/// Two triples name each rotation. This is the one that is smaller by `weights`.
Eigen::Vector3d turnsOf(const Eigen::Quaterniond& rotation, const Eigen::Matrix3d& axes,
                        const Eigen::Vector3d& weights) {
    constexpr double pi = std::numbers::pi;
    const Eigen::Vector3i order = orderOf(axes);
    const Eigen::Vector3d first = rotation.toRotationMatrix().eulerAngles(order[0], order[1], order[2]);
    const Eigen::Vector3d second =
        Eigen::Vector3d(first[0] + pi, pi - first[1], first[2] + pi).unaryExpr([](double angle) {
            return std::remainder(angle, 2 * pi);
        });
    const bool firstIsSmaller = weights.dot(first.cwiseAbs()) <= weights.dot(second.cwiseAbs());
    return (firstIsSmaller ? first : second).cwiseProduct(axes.rowwise().sum());
}

}  // namespace

FileFrame::FileFrame(const ColumnMapping& mapping)
    : form_(mapping.rotationForm),
      unitsPerMetre_(mapping.unitsPerMetre()),
      insideFromFile_(insideFromAxes("axes", mapping.axes)),
      insideFromFileAxis_(insideFromFile_.determinant() * insideFromFile_),
      eulerAxes_(parseAxes("euler_axes", mapping.eulerAxes)) {
    const Eigen::Matrix3d insideFromDevice =
        mapping.deviceAxes.empty() ? insideFromFile_ : insideFromAxes("device_axes", mapping.deviceAxes);
    const Eigen::Matrix3d turn = insideFromFile_ * insideFromDevice.transpose();
    if (turn.determinant() < 0) throw InputError("axes and device_axes must be both right-handed or both left-handed");
    worldAxesFromDeviceAxes_ = turn;
    if (!mapping.misorderedEulerAxes.empty()) misorderedAxes_ = parseAxes("euler_axes", mapping.misorderedEulerAxes);
}

Eigen::Vector3d FileFrame::readPosition(const Eigen::Vector3d& numbers) const {
    return insideFromFile_ * numbers / unitsPerMetre_;
}

Eigen::Vector3d FileFrame::writePosition(const Eigen::Vector3d& position) const {
    return insideFromFile_.transpose() * position * unitsPerMetre_;
}

Eigen::Quaterniond FileFrame::readRotation(const Eigen::Vector4d& numbers) const {
    Eigen::Quaterniond rotation(numbers);
    if (form_ == RotationForm::QuaternionWxyz) {
        rotation = Eigen::Quaterniond(numbers[0], numbers[1], numbers[2], numbers[3]);
    } else if (form_ != RotationForm::QuaternionXyzw) {
        const double radiansPerUnit = form_ == RotationForm::EulerDegrees ? radians(1) : 1;
        rotation = composeTurns(numbers.head<3>() * radiansPerUnit, eulerAxes_);
    }
    if (misorderedAxes_ && rotation.norm() > 0) rotation = inRightOrder(rotation.normalized());
    rotation.vec() = insideFromFileAxis_ * rotation.vec();
    return signedLike(rotation * worldAxesFromDeviceAxes_);
}

Eigen::Vector4d FileFrame::writeRotation(const Eigen::Quaterniond& orientation) const {
    Eigen::Quaterniond rotation = signedLike(orientation * worldAxesFromDeviceAxes_.conjugate());
    rotation.vec() = insideFromFileAxis_.transpose() * rotation.vec();
    if (misorderedAxes_) rotation = signedLike(inWrongOrder(rotation));
    if (form_ == RotationForm::QuaternionXyzw) return rotation.coeffs();
    if (form_ == RotationForm::QuaternionWxyz) return {rotation.w(), rotation.x(), rotation.y(), rotation.z()};
    // The other triple may turn the head upside down and back; people write the smaller.
    return (turnsOf(rotation, eulerAxes_, Eigen::Vector3d::Ones()) *
            (form_ == RotationForm::EulerDegrees ? degrees(1) : 1))
        .homogeneous();
}

Eigen::Vector3i FileFrame::eulerOrder() const {
    return orderOf(eulerAxes_);
}

// The wrong order is roll, heading, pitch, and the right one heading, pitch, roll. Pitch stays within a quarter turn.
Eigen::Quaterniond FileFrame::inRightOrder(const Eigen::Quaterniond& misordered) const {
    Eigen::Vector3d turns = turnsOf(misordered, *misorderedAxes_, Eigen::Vector3d::UnitZ());
    if (std::abs(std::cos(turns[1])) < 1e-5) {
        // At a heading of a quarter turn, the wrong order keeps only the sum of the other two. Heads roll least.
        const Eigen::Quaterniond pitch = composeTurns({0, turns[1], 0}, *misorderedAxes_).conjugate() * misordered;
        turns = {0, turns[1], rotationVector(pitch).dot(misorderedAxes_->row(2))};
    }
    return composeTurns({turns[1], turns[2], turns[0]}, eulerAxes_);
}

Eigen::Quaterniond FileFrame::inWrongOrder(const Eigen::Quaterniond& rotation) const {
    const Eigen::Vector3d turns = turnsOf(rotation, eulerAxes_, Eigen::Vector3d::UnitY());
    return composeTurns({turns[2], turns[0], turns[1]}, *misorderedAxes_);
}

}  // namespace sightline
