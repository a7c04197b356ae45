#include "scene/edit/catalogue.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/files/files.h"
#include "scene/import/model_import.h"

namespace sightline {
namespace {

template <typename T, typename Shape>
T shaped(const std::string& name, Shape shape, double height) {
    T entity;
    entity.name = name;
    entity.shape = shape;
    entity.position.y() = height;
    return entity;
}

Hologram floating(const std::string& name, HologramShape shape, const std::string& text = {}) {
    auto hologram = shaped<Hologram>(name, shape, 1.5);
    hologram.text = text;
    return hologram;
}

User standingUser() {
    User user;
    user.name = "User";
    user.position.y() = 1.6;
    return user;
}

class NameGiver {
public:
    explicit NameGiver(const Scene& scene) {
        scene.forEach([&](const Entity& entity) { taken_.insert(entity.name); });
    }

    std::string unusedLike(std::string name) {
        const std::string stem = name.substr(0, name.find_last_not_of("0123456789 ") + 1);
        for (int& number = lastNumber_.try_emplace(stem, 1).first->second; !taken_.insert(name).second;) {
            name = fmt::format("{} {}", stem, ++number);
        }
        return name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> lastNumber_;
};

}  // namespace

const std::vector<CatalogueItem>& catalogue() {
    static const std::vector<CatalogueItem> items = {
        {"car", shaped<RealObject>("Car", ObjectShape::Car, 0)},
        {"pedestrian", shaped<RealObject>("Pedestrian", ObjectShape::Pedestrian, 0)},
        {"cyclist", shaped<RealObject>("Cyclist", ObjectShape::Cyclist, 0)},
        {"van", shaped<RealObject>("Van", ObjectShape::Van, 0)},
        {"lorry", shaped<RealObject>("Lorry", ObjectShape::Lorry, 0)},
        {"bin", shaped<RealObject>("Bin", ObjectShape::Bin, 0)},
        {"sign", shaped<RealObject>("Sign", ObjectShape::Sign, 0)},
        {"advert", floating("Advert", HologramShape::Advert, "SALE")},
        {"arrow", floating("Arrow", HologramShape::Arrow)},
        {"message", floating("Message", HologramShape::Message, "On my way!")},
        {"balloon", floating("Balloon", HologramShape::Balloon)},
        {"user", standingUser()}};
    return items;
}

std::string kindOf(const AnyEntity& entity) {
    const auto shapeOf = [](const AnyEntity& any) {
        const auto* object = std::get_if<RealObject>(&any);
        const auto* hologram = std::get_if<Hologram>(&any);
        return std::pair(any.index(), object ? int(object->shape) : hologram ? int(hologram->shape) : 0);
    };
    for (const CatalogueItem& item : catalogue()) {
        if (shapeOf(item.entity) == shapeOf(entity)) return item.id;
    }
    return "imported";
}

std::optional<AnyEntity> entityForFile(const std::filesystem::path& file) {
    const std::string extension = lowerExtension(file);
    const std::filesystem::path whole = std::filesystem::absolute(file).lexically_normal();
    if (isModelFile(file)) {
        auto object = shaped<RealObject>(file.stem(), ObjectShape::Imported, 0);
        object.modelFile = whole;
        return object;
    }
    if (extension != ".png" && extension != ".jpg" && extension != ".jpeg") return std::nullopt;
    Hologram advert = floating(file.stem(), HologramShape::Advert);
    advert.pictureFile = whole;
    return advert;
}

AnyEntity placedInScene(AnyEntity entity, const Scene& scene, const Eigen::Vector3d& groundPoint) {
    entityOf(entity).name = NameGiver(scene).unusedLike(entityOf(entity).name);
    entityOf(entity).moveBy({groundPoint.x(), 0, groundPoint.z()});
    if (auto* hologram = std::get_if<Hologram>(&entity); hologram != nullptr && !scene.users.empty()) {
        const auto distance = [&](const User& user) { return (user.position - hologram->position).norm(); };
        const User& owner = *std::ranges::min_element(scene.users, {}, distance);
        hologram->owner = owner.id;
        hologram->angles.yaw = std::round(facing(hologram->position - owner.position).yaw);
    }
    return entity;
}

std::vector<AnyEntity> duplicatesOf(const Scene& scene, const std::vector<EntityId>& ids) {
    NameGiver names(scene);
    std::vector<AnyEntity> copies = scene.copiesOf(ids);
    for (AnyEntity& copy : copies) {
        entityOf(copy).name = names.unusedLike(entityOf(copy).name);
        entityOf(copy).moveBy({1, 0, 1});
    }
    return copies;
}

const std::vector<Headset>& headsets() {
    static const std::vector<Headset> known = {{"Wide AR glasses", 70, 45}, {"HoloLens", 30, 17},
                                               {"HoloLens 2", 43, 29},      {"Magic Leap 1", 40, 30},
                                               {"Magic Leap 2", 45, 55},    {"Quest 3", 110, 96}};
    return known;
}

}  // namespace sightline
