#pragma once

#include "scene/geometry/embree.h"
#include "scene/render/body.h"

namespace sightline {

/// Sixteen rays that Embree traces together. A ray takes part from `set` until `stop`.
class RayPacket {
public:
    static constexpr int size = 16;

    void set(int i, const Eigen::Vector3f& origin, const Eigen::Vector3f& direction, float start = 0.01F) {
        RTCRay16& ray = rays_.ray;
        std::tie(ray.org_x[i], ray.org_y[i], ray.org_z[i]) = std::tuple(origin.x(), origin.y(), origin.z());
        std::tie(ray.dir_x[i], ray.dir_y[i], ray.dir_z[i]) = std::tuple(direction.x(), direction.y(), direction.z());
        ray.tnear[i] = start;
        ray.tfar[i] = INFINITY;
        ray.mask[i] = ~0U;
        active_[i] = -1;
    }
    void stop(int i) { active_[i] = 0; }
    void endAt(int i, float distance) { rays_.ray.tfar[i] = distance; }
    /// Goes on from just past the last hit, as far as `end`.
    void continuePast(int i, float end) {
        rays_.ray.tnear[i] = std::min(distance(i) * 1.0001F, end);
        rays_.ray.tfar[i] = end;
    }

    [[nodiscard]] bool anyActive() const { return active_ != std::array<int, size>{}; }
    [[nodiscard]] bool hit(int i) const { return rays_.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID; }
    [[nodiscard]] bool blocked(int i) const { return distance(i) < 0; }
    /// In lengths of the direction.
    [[nodiscard]] float distance(int i) const { return rays_.ray.tfar[i]; }
    [[nodiscard]] Eigen::Vector3f direction(int i) const {
        return {rays_.ray.dir_x[i], rays_.ray.dir_y[i], rays_.ray.dir_z[i]};
    }

    /// Afterwards `blocked` tells which rays met something of `scene`.
    void traceShadows(RTCScene scene) { traceShadowRays(scene, active_.data(), rays_.ray); }

private:
    friend class RayLayer;
    RTCRayHit16 rays_{};
    alignas(64) std::array<int, size> active_{};
};

/// Bodies that packets are traced against. Rays start from a point near `origin` and are given relative to it, so
/// floats are enough however far out that lies.
class RayLayer {
public:
    struct Surface {
        const DrawnBody* body;
        const Material* material;
        /// On the ray's side.
        Eigen::Vector3f normal;
        /// Before light.
        Eigen::Vector3f color;
        float opacity;
    };

    RayLayer(std::vector<DrawnBody> bodies, const Eigen::Vector3d& origin);

    /// Shortens each ray to its nearest hit, if it has one.
    void trace(RayPacket& packet) const;
    [[nodiscard]] Surface surface(const RayPacket& packet, int i) const;
    /// What casts shadows. Null if nothing does.
    [[nodiscard]] RTCScene casters() const { return casters_.get(); }

private:
    std::vector<DrawnBody> bodies_;
    /// For each body's normals.
    std::vector<Eigen::Matrix3f> turns_;
    std::shared_ptr<RTCSceneTy> all_;
    std::shared_ptr<RTCSceneTy> casters_;
};

}  // namespace sightline
