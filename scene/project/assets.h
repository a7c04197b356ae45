#pragma once

#include <map>

#include "scene/model/scene.h"

// The models and pictures that a project names.
namespace sightline {

inline std::filesystem::path* assetOf(RealObject& object) {
    return &object.modelFile;
}
inline std::filesystem::path* assetOf(Hologram& hologram) {
    return &hologram.pictureFile;
}
inline std::filesystem::path* assetOf(User& /*user*/) {
    return nullptr;
}

bool isInside(const std::filesystem::path& file, const std::filesystem::path& folder);

/// A built-in world's name in lower case, or the full path of a model file named relative to `folder`.
/// Throws InputError for anything else but an empty name.
std::string resolvedWorld(const std::string& world, const std::filesystem::path& folder);

/// Reads each file once, however many entities name it.
class AssetLoader {
public:
    /// Imports an object's model, or checks a hologram's picture. Throws InputError.
    void load(AnyEntity& entity);

private:
    std::map<std::filesystem::path, std::shared_ptr<const Model>> loaded_;
};

/// Copies what lies outside the project's folder to "<name>.assets", and returns the scene that names the copies.
Scene withAssetsBeside(Scene scene, const std::filesystem::path& projectFile);

}  // namespace sightline
