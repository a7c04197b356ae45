#pragma once

#include "scene/edit/picking.h"

namespace sightline {

struct Handle {
    enum class Kind { Slide, Move, Turn, Scale };
    /// Slide drags over the ground, or across the view when that looks along the ground.
    Kind kind = Kind::Slide;
    /// Of the world, for Move and Turn.
    int axis = 1;

    bool operator==(const Handle&) const = default;
};

/// One drag of some entities, from where the pointer went down.
class Manipulation {
public:
    static constexpr double snapMetres = 0.25;
    static constexpr double snapDegrees = 15;
    static constexpr double snapScale = 0.25;

    /// `grabbed` is the point under the pointer for Slide, and the pivot otherwise.
    Manipulation(std::vector<AnyEntity> entities, double seconds, Handle handle, Eigen::Vector3d grabbed,
                 const Ray& start);

    /// The entities with the pointer on `ray`. Nothing where the ray misses what is dragged along.
    [[nodiscard]] std::optional<std::vector<AnyEntity>> at(const Ray& ray, bool snap) const;
    [[nodiscard]] Handle handle() const { return handle_; }
    [[nodiscard]] const std::vector<AnyEntity>& originals() const { return entities_; }

private:
    [[nodiscard]] std::vector<AnyEntity> moved(Eigen::Vector3d offset, bool snap) const;
    [[nodiscard]] std::vector<AnyEntity> turned(double angle) const;
    [[nodiscard]] std::vector<AnyEntity> scaled(double factor, bool snap) const;

    std::vector<AnyEntity> entities_;
    double seconds_;
    Handle handle_;
    Eigen::Vector3d grabbed_;
    /// The plane through `grabbed_` on which the pointer is followed.
    Eigen::Vector3d normal_;
    Eigen::Vector3d start_;
};

}  // namespace sightline
