#pragma once

#include "core/base/progress.h"
#include "scene/model/scene.h"

// What users see of a still scene, from rays against the real triangles. Areas are shares of the user's view.
namespace sightline {

/// Cover from which the studio calls a hazard hidden.
inline constexpr double noticeableCover = 0.05;

/// Users whose eyes are closer than this share a place, as two views of one person do, and are no hazard to each other.
inline constexpr double samePlaceMetres = 0.4;

struct HologramShare {
    EntityId hologram = noEntity;
    double cover = 0;
};

struct ObjectCover {
    /// What the user would see of it with no holograms: within the field of view and not behind an opaque object.
    double visibleArea = 0;
    /// The share of that which holograms hide, weighted by their opacity: 0 is clear, 1 is hidden.
    double cover = 0;
    /// Who hides it, most first. The shares add up to `cover`.
    std::vector<HologramShare> hiddenBy;
};

struct HologramArea {
    /// Within the field of view, above the ground and not behind a real object. 0 if it is not shown to the user.
    double visibleArea = 0;
    /// `visibleArea`, weighted by its own opacity and by how much other holograms in front let through.
    double seenArea = 0;
};

struct ViewOcclusion {
    /// In the order of the scene's lists. `holograms` is empty unless asked for.
    std::vector<ObjectCover> objects;
    std::vector<HologramArea> holograms;
    /// The other users, who are hazards too. It is filled with `objects`.
    std::vector<ObjectCover> users = {};
};

/// Calls `visit(const Entity&, const ObjectCover&)` for each hazard in sight, whether an object or a user.
template <typename Visitor>
void forEachHazardInSight(const Scene& scene, const ViewOcclusion& view, const Visitor& visit) {
    for (std::size_t i = 0; i < std::min(scene.objects.size(), view.objects.size()); ++i) {
        if (scene.objects[i].hazard && view.objects[i].visibleArea > 0) visit(scene.objects[i], view.objects[i]);
    }
    for (std::size_t i = 0; i < std::min(scene.users.size(), view.users.size()); ++i) {
        if (view.users[i].visibleArea > 0) visit(scene.users[i], view.users[i]);
    }
}

enum class Measure { Objects, Holograms, Both };

/// One result per user. Safe to call from several threads; only large scenes use more than the caller's.
std::vector<ViewOcclusion> measureOcclusion(const Scene& scene, Measure what = Measure::Objects,
                                            const Progress& progress = {});

/// For each place, the most that `hologram` alone would hide from there of any hazard, for any user who is shown it.
std::vector<double> worstCoverAt(const Scene& scene, Hologram hologram, const std::vector<Eigen::Vector3d>& places,
                                 const Progress& progress);

/// The share of the hazards' visible area that is hidden in this view, or 0 if none is in sight.
double hazardCover(const Scene& scene, const ViewOcclusion& view);

}  // namespace sightline
