#include "scene/world/world.h"

#include <fmt/ranges.h>

#include <QString>

#include "scene/import/model_import.h"
#include "scene/support/error.h"
#include "scene/world/builder.h"
#include "scene/world/built_in_worlds.h"
#include "scene/world/placement.h"
#include "scene/world/textures.h"

namespace sightline {
namespace {

const std::vector<std::pair<std::string, World (*)()>> builtInWorlds{
    {"city", cityWorld}, {"nature", natureWorld}, {"gallery", galleryWorld}, {"office", officeWorld}};

void moveModel(Model& model, const Eigen::Affine3d& transform) {
    for (Mesh& mesh : model.meshes) {
        for (Eigen::Vector3f& position : mesh.positions) position = (transform * position.cast<double>()).cast<float>();
    }
}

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

World loadWorld(const std::string& nameOrFile, double scale, const std::optional<Eigen::Vector3d>& origin) {
    for (const auto& [name, build] : builtInWorlds) {
        if (QString::fromStdString(nameOrFile).toLower().toStdString() == name) return build();
    }
    if (!std::filesystem::path(nameOrFile).has_extension()) {
        throw InputError(fmt::format("there is no world '{}'; choose {}, or a .gltf, .glb or .obj file", nameOrFile,
                                     fmt::join(builtInWorldNames(), ", ")));
    }
    World world;
    world.scenery = importModel(nameOrFile);
    moveModel(world.scenery, Eigen::Scaling(scale) * Eigen::Translation3d(-origin.value_or(Eigen::Vector3d::Zero())));
    if (!origin)
        moveModel(world.scenery,
                  Eigen::Affine3d(Eigen::Translation3d(-findStandingPlace(world.scenery).cast<double>())));
    if (!findFloor(world.scenery)) {
        Builder ground(0);
        const double height = std::min(0.0F, world.scenery.bounds().min().y()) - 0.005;
        ground.sheet({texture::paving(), 0xffffff, 3.2}, {-60, height, 60}, {120, 0, 0}, {0, 0, -120}, 8);
        world.scenery.meshes.push_back(ground.take().meshes.front());
    }
    world.sky = texture::sky(world.lighting.towardsSun);
    return world;
}

}  // namespace sightline
