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

/// A body, for rays from one eye through points of the plane one metre ahead of it.
class RayTarget {
public:
    RayTarget(const Body& body, const Eigen::Isometry3d& worldFromEye)
        : solid_(body.solid.get()),
          eye_(body.modelFromWorld * worldFromEye.translation()),
          turn_(body.modelFromWorld.linear() * worldFromEye.linear()) {}

    /// Where the ray enters and leaves the body's box, widened by more than Embree's floats can err.
    [[nodiscard]] std::pair<double, double> boxDepths(const Vector2d& point) const {
        const Eigen::Array3d perUnit = direction(point).array().inverse();
        const Eigen::Array3d low = (solid_->bounds.min() - eye_).array() * perUnit;
        const Eigen::Array3d high = (solid_->bounds.max() - eye_).array() * perUnit;
        return {low.min(high).maxCoeff() * 0.9999, low.max(high).minCoeff() * 1.0001};
    }

    [[nodiscard]] double depth(const Vector2d& point) const {
        return solid_->hit(eye_, direction(point)).value_or(INFINITY);
    }

private:
    [[nodiscard]] Vector3d direction(const Vector2d& point) const { return turn_ * Vector3d(point.x(), point.y(), -1); }

    const Solid* solid_;
    Vector3d eye_;
    Eigen::Matrix3d turn_;
};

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

Body::Body(const User& user)
    : id(user.id),
      solid(solidOf(modelOf(user))),
      worldFromModel(sightline::worldFromModel(user)),
      modelFromWorld(worldFromModel.inverse()) {}

EyeView::EyeView(const User& user, double groundHeight)
    : worldFromEye_(user.pose().worldFromLocal()), eyeFromWorld_(worldFromEye_.inverse()) {
    const Vector2d half(std::tan(radians(user.fovHorizontalDeg) / 2), std::tan(radians(user.fovVerticalDeg) / 2));
    field_ = {-half, half};
    ground_ << eyeFromWorld_.linear().col(1), user.position.y() - groundHeight + groundTolerance;
}

EyeView::Sighting EyeView::sight(const Body& body) const {
    if (body.solid->faces.empty()) return {&body, {}, 0, 0, std::nullopt};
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

Light::DepthTest EyeView::depthTest(const Body& first, const Body& second) const {
    return [one = RayTarget(first, worldFromEye_), other = RayTarget(second, worldFromEye_),
            winsTies = first.id < second.id](const Vector2d& point) {
        // The bodies' boxes often settle it, with one ray or none.
        const auto [oneEnters, oneLeaves] = one.boxDepths(point);
        const auto [otherEnters, otherLeaves] = other.boxDepths(point);
        if (oneLeaves < otherEnters || otherLeaves < oneEnters) return oneLeaves < otherEnters;
        const double otherDepth = other.depth(point);
        if (otherDepth < oneEnters || otherDepth > oneLeaves) return otherDepth > oneLeaves;
        const double oneDepth = one.depth(point);
        // Of two holograms in the very same place, one is still seen.
        return oneDepth == otherDepth ? winsTies : oneDepth < otherDepth;
    };
}

}  // namespace sightline
