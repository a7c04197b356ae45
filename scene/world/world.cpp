#include "scene/world/world.h"

#include <fmt/ranges.h>

#include <QString>

#include "scene/import/model_import.h"
#include "scene/support/error.h"
#include "scene/world/built_in_worlds.h"
#include "scene/world/textures.h"

namespace sightline {
namespace {

const std::vector<std::pair<std::string, World (*)()>> builtInWorlds{
    {"city", cityWorld}, {"nature", natureWorld}, {"gallery", galleryWorld}, {"office", officeWorld}};

}  // namespace

const std::vector<std::string>& builtInWorldNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> list;
        list.reserve(builtInWorlds.size());
        for (const auto& entry : builtInWorlds) list.push_back(entry.first);
        return list;
    }();
    return names;
}

World loadWorld(const std::string& nameOrFile, double scale, const Eigen::Vector3d& origin) {
    for (const auto& [name, build] : builtInWorlds) {
        if (QString::fromStdString(nameOrFile).toLower().toStdString() == name) return build();
    }
    if (!std::filesystem::path(nameOrFile).has_extension()) {
        throw InputError(fmt::format("there is no world '{}'; choose {}, or a .gltf, .glb or .obj file", nameOrFile,
                                     fmt::join(builtInWorldNames(), ", ")));
    }
    World world;
    world.scenery = importModel(nameOrFile);
    for (Mesh& mesh : world.scenery.meshes) {
        for (Eigen::Vector3f& position : mesh.positions)
            position = (scale * (position.cast<double>() - origin)).cast<float>();
    }
    world.sky = texture::sky(world.lighting.towardsSun);
    return world;
}

}  // namespace sightline
