#include "scene/edit/manipulation.h"

#include "scene/edit/waypoints.h"

namespace sightline {
namespace {

using Eigen::Vector3d;
using Kind = Handle::Kind;

double snapped(double value, double step) {
    return std::round(value / step) * step;
}

Vector3d pointerPlaneNormal(Handle handle, const Vector3d& sight) {
    Vector3d axis = Vector3d::Unit(handle.axis);
    if (handle.kind == Kind::Scale) return sight;
    if (handle.kind == Kind::Turn) return axis;
    if (handle.kind == Kind::Slide && std::abs(sight.y()) > 0.15) return axis;
    // The plane that holds the axis and best faces the eye.
    return (sight - axis * axis.dot(sight)).normalized();
}

}  // namespace

Manipulation::Manipulation(std::vector<AnyEntity> entities, double seconds, Handle handle, Vector3d grabbed,
                           const Ray& start)
    : entities_(std::move(entities)),
      seconds_(seconds),
      handle_(handle),
      grabbed_(std::move(grabbed)),
      normal_(pointerPlaneNormal(handle, start.direction())),
      start_(meet(start, grabbed_, normal_).value_or(grabbed_)) {}

std::optional<std::vector<AnyEntity>> Manipulation::at(const Ray& ray, bool snap) const {
    const std::optional<Vector3d> point = meet(ray, grabbed_, normal_);
    if (!point) return std::nullopt;
    const Vector3d axis = Vector3d::Unit(handle_.axis);
    const Vector3d from = start_ - grabbed_;
    const Vector3d to = *point - grabbed_;
    if (handle_.kind == Kind::Slide) return moved(to - from, snap);
    if (handle_.kind == Kind::Move) return moved(axis * axis.dot(to - from), snap);
    if (handle_.kind == Kind::Scale) return scaled(to.norm() / std::max(from.norm(), 1e-6), snap);
    const double angle = degrees(std::atan2(axis.dot(from.cross(to)), from.dot(to)));
    return turned(snap ? snapped(angle, snapDegrees) : angle);
}

std::vector<AnyEntity> Manipulation::moved(Vector3d offset, bool snap) const {
    // The first entity lands on the grid, and the rest keep their places beside it.
    const Vector3d lead = poseAt(entityOf(entities_.front()), seconds_).position;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(offset[axis]) < 1e-9) {
            offset[axis] = 0;
        } else if (snap) {
            offset[axis] = snapped(lead[axis] + offset[axis], snapMetres) - lead[axis];
        }
    }
    std::vector<AnyEntity> result = entities_;
    for (AnyEntity& any : result) {
        Entity& entity = entityOf(any);
        const bool floats = handle_.kind == Kind::Move || std::holds_alternative<Hologram>(any);
        const Waypoint now = waypointAt(entity, seconds_);
        placeAt(entity, seconds_, now.position + Vector3d(offset.x(), floats ? offset.y() : 0, offset.z()), now.angles);
    }
    return result;
}

std::vector<AnyEntity> Manipulation::turned(double angle) const {
    const Eigen::AngleAxisd turn(radians(angle), Vector3d::Unit(handle_.axis));
    std::vector<AnyEntity> result = entities_;
    for (AnyEntity& any : result) {
        const Pose now = poseAt(entityOf(any), seconds_);
        Angles angles = toAngles(turn * now.orientation);
        for (double* each : {&angles.yaw, &angles.pitch, &angles.roll}) *each = std::round(*each * 1e6) / 1e6;
        placeAt(entityOf(any), seconds_, grabbed_ + turn * (now.position - grabbed_), angles);
    }
    return result;
}

std::vector<AnyEntity> Manipulation::scaled(double factor, bool snap) const {
    const auto resize = [&](double& scale) {
        scale = std::clamp(snap ? std::max(snapped(scale * factor, snapScale), snapScale) : scale * factor,
                           minEntityScale, maxEntityScale);
    };
    std::vector<AnyEntity> result = entities_;
    for (AnyEntity& any : result) {
        if (auto* object = std::get_if<RealObject>(&any)) resize(object->scale);
        if (auto* hologram = std::get_if<Hologram>(&any)) resize(hologram->scale);
    }
    return result;
}

}  // namespace sightline
