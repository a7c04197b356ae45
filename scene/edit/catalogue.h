#pragma once

#include "scene/model/scene.h"

// What the editor offers to add.
namespace sightline {

struct CatalogueItem {
    /// Also names its icon.
    std::string id;
    /// As it stands at the origin.
    AnyEntity entity;
};

const std::vector<CatalogueItem>& catalogue();

/// The id of the catalogue item that an entity is like, or "imported".
std::string kindOf(const AnyEntity& entity);

/// An object for a model file, or an advert for a picture, with its asset still to be loaded.
std::optional<AnyEntity> entityForFile(const std::filesystem::path& file);

/// A new entity above `groundPoint`, with a name that the scene does not have yet and, if a hologram, an owner.
AnyEntity placedInScene(AnyEntity entity, const Scene& scene, const Eigen::Vector3d& groundPoint);

/// Copies, a step aside from the originals.
std::vector<AnyEntity> duplicatesOf(const Scene& scene, const std::vector<EntityId>& ids);

struct Headset {
    std::string name;
    double fovHorizontalDeg;
    double fovVerticalDeg;
};

/// With the fields of view that are commonly quoted for them.
const std::vector<Headset>& headsets();

}  // namespace sightline
