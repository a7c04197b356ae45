#include "scene/visibility/eye_view.h"

#include "scene/model/shapes.h"

namespace sightline {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

/// Objects stand on y = 0, so the ground starts just below it.
constexpr double groundTolerance = 1e-3;

Eigen::AlignedBox3d boundsIn(const Eigen::Affine3d& frameFromModel, const Solid& solid) {
    const Vector3d centre = frameFromModel * solid.bounds.center();
    const Vector3d reach = frameFromModel.linear().cwiseAbs() * (solid.bounds.sizes() / 2);
    return {centre - reach, centre + reach};
}

/// If a face of `first`'s box separates the two, the one on the eye's side of it is in front.
std::optional<bool> orderByFaces(const Body& first, const Body& second, const Vector3d& eye) {
    const Eigen::AlignedBox3d& own = first.solid->bounds;
    const Eigen::AlignedBox3d other = boundsIn(first.modelFromWorld * second.worldFromModel, *second.solid);
    const Vector3d localEye = first.modelFromWorld * eye;
    for (int axis = 0; axis < 3; ++axis) {
        if (other.min()[axis] >= own.max()[axis]) return localEye[axis] < own.max()[axis];
        if (other.max()[axis] <= own.min()[axis]) return localEye[axis] > own.min()[axis];
    }
    return std::nullopt;
}

}  // namespace

Body::Body(const RealObject& object)
    : id(object.id),
      solid(solidOf(modelOf(object))),
      worldFromModel(sightline::worldFromModel(object)),
      modelFromWorld(worldFromModel.inverse()) {}

Body::Body(const Hologram& hologram)
    : id(hologram.id),
      solid(solidOf(modelOf(hologram))),
      worldFromModel(sightline::worldFromModel(hologram)),
      modelFromWorld(worldFromModel.inverse()),
      opacity(std::clamp(hologram.opacity, 0.0, 1.0)) {}

EyeView::EyeView(const User& user)
    : worldFromEye_(user.pose().worldFromLocal()), eyeFromWorld_(worldFromEye_.inverse()) {
    const Vector2d half(std::tan(radians(user.fovHorizontalDeg) / 2), std::tan(radians(user.fovVerticalDeg) / 2));
    field_ = {-half, half};
    ground_ << eyeFromWorld_.linear().col(1), user.position.y() + groundTolerance;
}

EyeView::Sighting EyeView::sight(const Body& body) const {
    const Eigen::AlignedBox3d box = boundsIn(eyeFromWorld_ * body.worldFromModel, *body.solid);
    Sighting sighting{&body, {}, -box.max().z(), -box.min().z(), std::nullopt};
    if (!(sighting.farthest > 0)) return sighting;
    for (const double depth : {std::max(sighting.nearest, 1e-3), sighting.farthest}) {
        sighting.window.extend(box.min().head<2>() / depth).extend(box.max().head<2>() / depth);
    }
    sighting.window.clamp(field_);
    return sighting;
}

const Outline& EyeView::outline(const Sighting& sighting) const {
    const Body& body = *sighting.body;
    if (!sighting.outline) sighting.outline = outlineOf(*body.solid, eyeFromWorld_ * body.worldFromModel, ground_);
    return *sighting.outline;
}

std::optional<bool> EyeView::isInFront(const Sighting& first, const Sighting& second) const {
    if (first.farthest <= second.nearest) return true;
    if (second.farthest <= first.nearest) return false;
    if (const auto order = orderByFaces(*first.body, *second.body, worldFromEye_.translation())) return order;
    if (const auto order = orderByFaces(*second.body, *first.body, worldFromEye_.translation())) return !*order;
    return std::nullopt;
}

bool EyeView::isInFrontAt(const Body& first, const Body& second, const Vector2d& point) const {
    const Vector3d direction = worldFromEye_.linear() * Vector3d(point.x(), point.y(), -1);
    const auto distanceTo = [&](const Body& body) {
        const Vector3d origin = body.modelFromWorld * worldFromEye_.translation();
        return body.solid->hit(origin, body.modelFromWorld.linear() * direction).value_or(INFINITY);
    };
    // Of two holograms in the very same place, one is still seen.
    return std::pair(distanceTo(first), first.id) < std::pair(distanceTo(second), second.id);
}

}  // namespace sightline
