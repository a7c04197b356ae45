#pragma once

#include "scene/model/scene.h"
#include "scene/visibility/light.h"

namespace sightline {

/// An object or hologram in the world, ready for rays.
struct Body {
    explicit Body(const RealObject& object);
    explicit Body(const Hologram& hologram);
    explicit Body(const User& user);

    EntityId id;
    std::shared_ptr<const Solid> solid;
    Eigen::Affine3d worldFromModel;
    Eigen::Affine3d modelFromWorld;
    double opacity = 1;
};

/// One user's eye, and bodies as it sees them.
class EyeView {
public:
    struct Sighting {
        const Body* body;
        /// Holds the body's part of the view. Empty if it is out of sight.
        Eigen::AlignedBox2d window;
        /// Along the eye's axis.
        double nearest;
        double farthest;
        /// Worked out on first use.
        mutable std::optional<Outline> outline;
    };

    explicit EyeView(const User& user, double groundHeight = 0);

    [[nodiscard]] Sighting sight(const Body& body) const;
    [[nodiscard]] const Outline& outline(const Sighting& sighting) const;
    /// The field of view, on the plane one metre ahead.
    [[nodiscard]] const Eigen::AlignedBox2d& field() const { return field_; }

    /// Whether `first` is in front of `second` on every ray that meets both. Nothing if that varies or may vary.
    [[nodiscard]] std::optional<bool> isInFront(const Sighting& first, const Sighting& second) const;
    /// The same for one ray at a time.
    [[nodiscard]] Light::DepthTest depthTest(const Body& first, const Body& second) const;

private:
    Eigen::Isometry3d worldFromEye_;
    Eigen::Isometry3d eyeFromWorld_;
    Eigen::AlignedBox2d field_;
    Eigen::Vector4d ground_;
};

}  // namespace sightline
