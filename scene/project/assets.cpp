#include "scene/project/assets.h"

#include <fmt/ranges.h>
#include <QCryptographicHash>
#include <QString>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/pictures/image_file.h"
#include "scene/import/model_import.h"
#include "scene/project/model_export.h"
#include "scene/world/world.h"

namespace sightline {
namespace {

/// Named by content, so that two files of one name never collide and an earlier save is never overwritten.
std::filesystem::path store(const std::filesystem::path& folder, const std::filesystem::path& name,
                            const std::string& bytes) {
    const QByteArray hash =
        QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().left(12);
    std::filesystem::path copy = folder / hash.toStdString() / name.filename();
    if (!std::filesystem::exists(copy)) writeFileAtomically(copy, bytes);
    return copy;
}

}  // namespace

bool isInside(const std::filesystem::path& file, const std::filesystem::path& folder) {
    const std::filesystem::path relative = file.lexically_relative(folder);
    return !folder.empty() && !relative.empty() && *relative.begin() != "..";
}

std::string resolvedWorld(const std::string& world, const std::filesystem::path& folder) {
    std::string name = QString::fromStdString(world).toLower().toStdString();
    if (name.empty() || std::ranges::count(builtInWorldNames(), name) > 0) return name;
    const std::filesystem::path file = std::filesystem::absolute(folder / world).lexically_normal();
    if (std::error_code ignored; !isModelFile(file) || !is_regular_file(file, ignored)) {
        throw InputError(fmt::format("\"{}\" is not a world: give {}, or a glTF, GLB or OBJ file", world,
                                     fmt::join(builtInWorldNames(), ", ")));
    }
    return file;
}

void AssetLoader::load(AnyEntity& entity) {
    if (auto* object = std::get_if<RealObject>(&entity)) {
        object->imported = nullptr;
        if (object->modelFile.empty()) return;
        std::shared_ptr<const Model>& model = loaded_[object->modelFile];
        if (!model) {
            Model read = importModel(object->modelFile);
            model = std::make_shared<const Model>(facesPlusZ(object->modelFile) ? turnedAround(std::move(read))
                                                                                : std::move(read));
        }
        object->imported = model;
    } else if (auto* hologram = std::get_if<Hologram>(&entity)) {
        if (hologram->pictureFile.empty() || loaded_.contains(hologram->pictureFile)) return;
        readColorImage(hologram->pictureFile);
        loaded_[hologram->pictureFile] = nullptr;
    }
}

Scene withAssetsBeside(Scene scene, const std::filesystem::path& projectFile) {
    const auto folder = std::filesystem::path(projectFile).replace_extension(".assets");
    std::map<std::filesystem::path, std::filesystem::path> copies;
    const auto gather = [&](std::filesystem::path& file, const auto& copy) {
        if (file.empty() || (isInside(file, projectFile.parent_path()) && std::filesystem::exists(file))) return;
        if (!copies.contains(file)) copies[file] = copy();
        file = copies[file];
    };
    for (RealObject& object : scene.objects) {
        // A glTF or OBJ model is several files, so it is stored as one GLB, from what is in memory.
        gather(object.modelFile, [&] {
            return store(folder, object.modelFile.filename().replace_extension(".glb"),
                         toGlb(turnedAround(*object.imported)));
        });
    }
    for (Hologram& hologram : scene.holograms) {
        gather(hologram.pictureFile,
               [&] { return store(folder, hologram.pictureFile, readFile(hologram.pictureFile, 256 * megabyte)); });
    }
    if (std::filesystem::path world = scene.world; world.is_absolute()) {
        // An object's copy of the same file need not face the same way.
        copies.clear();
        gather(world,
               [&] { return store(folder, world.filename().replace_extension(".glb"), toGlb(importModel(world))); });
        scene.world = world;
    }
    return scene;
}

}  // namespace sightline
