#pragma once

#include "scene/visibility/solid.h"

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

private:
    friend class RayLayer;
    RTCRayHit16 rays_{};
    alignas(64) std::array<int, size> active_{};
};

/// Placed models that packets are traced against.
class RayLayer {
public:
    struct Instance {
        std::shared_ptr<const Model> model;
        Eigen::Vector3f tint = Eigen::Vector3f::Ones();
        float opacity = 1;
        bool hazard = false;
        bool hologram = false;
        Eigen::Matrix3f turn = Eigen::Matrix3f::Identity();
    };
    struct Surface {
        const Instance* instance;
        const Material* material;
        Eigen::Vector3f normal;
        Eigen::Vector2f uv;
    };

    /// The transform scales all axes alike.
    void add(Instance instance, const Eigen::Affine3d& layerFromModel);
    void commit();

    /// Shortens each ray to its nearest hit in this layer, if it has one.
    void trace(RayPacket& packet) const;
    void traceShadows(RayPacket& packet) const;
    [[nodiscard]] Surface surface(const RayPacket& packet, int i) const;

private:
    EmbreeScene scene_ = newEmbreeScene();
    std::vector<Instance> instances_;
};

}  // namespace sightline
