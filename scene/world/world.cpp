#include "scene/world/world.h"

#include <fmt/ranges.h>

#include <QString>

#include "core/base/error.h"
#include "scene/import/model_import.h"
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

/// Puts the origin where people have room, and the model's middle ahead of it.
void standIn(Model& model) {
    const Eigen::Vector3f place = findStandingPlace(model);
    const Eigen::Vector3f ahead = model.bounds().center() - place;
    const Eigen::AngleAxisf turn(std::atan2(ahead.x(), -ahead.z()), Eigen::Vector3f::UnitY());
    for (Mesh& mesh : model.meshes) {
        for (Eigen::Vector3f& position : mesh.positions) position = turn * (position - place);
        for (Eigen::Vector3f& normal : mesh.normals) normal = turn * normal;
    }
}

void addGround(Model& model) {
    Builder ground(0);
    const double height = std::min(0.0F, model.bounds().min().y()) - 0.005;
    ground.sheet({texture::paving(), 0xffffff, 3.2}, {-60, height, 60}, {120, 0, 0}, {0, 0, -120}, 8);
    model.meshes.push_back(ground.take().meshes.front());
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
    if (!origin) standIn(world.scenery);
    addGround(world.scenery);
    world.sky = texture::sky(world.lighting.towardsSun);
    return world;
}

}  // namespace sightline
