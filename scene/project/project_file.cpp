#include "scene/project/project_file.h"

#include <fmt/format.h>

#include <set>

#include "core/base/error.h"
#include "core/files/json.h"
#include "scene/import/model_import.h"
#include "scene/project/assets.h"

namespace sightline {
namespace {

constexpr const char* projectFormat = "sightline-project";
constexpr int projectVersion = 2;

std::vector<Waypoint> readPath(const JsonNode& list) {
    std::vector<Waypoint> path;
    for (const JsonNode& item : list.items(maxWaypoints)) {
        const std::vector<JsonNode> values = item.items(7);
        if (values.size() != 7) item.fail("expected [seconds, x, y, z, yaw, pitch, roll]");
        const auto metres = [&](int i) { return values[i].number(-maxCoordinate, maxCoordinate); };
        const auto angle = [&](int i) { return values[i].number(-360, 360); };
        const double seconds = values[0].number(0, maxSeconds);
        if (seconds <= (path.empty() ? 0 : path.back().seconds)) item.fail("times must be above 0 and rising");
        path.push_back({seconds, {metres(1), metres(2), metres(3)}, {angle(4), angle(5), angle(6)}});
    }
    return path;
}

DetectionLog readDetections(const JsonNode& list) {
    constexpr std::size_t fields = 10;
    const std::vector<std::string>& shapes = objectShapeNames();
    std::vector<Detection> detections;
    for (const JsonNode& item : list.items(maxDetections)) {
        const std::vector<JsonNode> values = item.items(fields);
        if (values.size() != fields) item.fail("expected [seconds, shape, score, x, y, z, yaw, width, height, length]");
        const auto shape = std::ranges::find(shapes, values[1].text());
        if (shape == shapes.end()) values[1].fail("expected an object's shape, such as car");
        const auto metres = [&](int i) { return values[i].number(-maxCoordinate, maxCoordinate); };
        const auto side = [&](int i) { return values[i].number(0, maxObjectMetres); };
        detections.push_back({values[0].number(0, maxSeconds),
                              static_cast<ObjectShape>(shape - shapes.begin()),
                              values[2].number(-1000, 1000),
                              {metres(3), metres(4), metres(5)},
                              values[6].number(-360, 360),
                              {side(7), side(8), side(9)}});
    }
    return DetectionLog(std::move(detections));
}

void requireKnownIds(const JsonNode& root, const Scene& scene) {
    std::set<EntityId> users = {noEntity};
    for (const User& user : scene.users) users.insert(user.id);
    std::set<EntityId> anchors = users;
    for (const RealObject& object : scene.objects) anchors.insert(object.id);
    for (std::size_t i = 0; i < scene.holograms.size(); ++i) {
        const Hologram& hologram = scene.holograms[i];
        const auto fail = [&](const char* key, const char* kind, EntityId id) {
            root["holograms"].items(maxEntitiesOfAKind)[i][key].fail(fmt::format("no {} has the id {}", kind, id));
        };
        if (!users.contains(hologram.owner)) fail("owner", "user", hologram.owner);
        if (!anchors.contains(hologram.anchor)) fail("anchor", "user or object", hologram.anchor);
    }
}

/// Version 1 left glTF models facing +Z. They now face −Z, so their objects turn round to look as they did.
void keepFacingOfVersion1(RealObject& object) {
    if (object.shape != ObjectShape::Imported || object.modelFile.empty() || !facesPlusZ(object.modelFile)) return;
    const auto turnRound = [](Angles& angles) {
        angles = {angles.yaw > 0 ? angles.yaw - 180 : angles.yaw + 180, 0 - angles.pitch, 0 - angles.roll};
    };
    turnRound(object.angles);
    for (Waypoint& point : object.path) turnRound(point.angles);
}

class SceneReader {
public:
    explicit SceneReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    template <typename T>
    std::vector<T> list(const JsonNode& root, const std::string& key, std::size_t maxCount) {
        std::vector<T> entities;
        if (!root.has(key)) return entities;
        for (const JsonNode& item : root[key].items(maxCount)) entities.push_back(entity<T>(item));
        return entities;
    }

private:
    template <typename T>
    T entity(const JsonNode& item) {
        AnyEntity any = T();
        T& entity = std::get<T>(any);
        entity.id = static_cast<EntityId>(item["id"].integer(1, maxEntityId));
        if (!ids_.insert(entity.id).second) item["id"].fail(fmt::format("{} is used twice", entity.id));
        entity.name = fmt::format("#{}", entity.id);
        if constexpr (std::is_same_v<T, User>) {
            readSettings(item, entity.describe(), {"id", "path", "detections"});
            if (item.has("detections")) entity.detections = readDetections(item["detections"]);
        } else {
            readSettings(item, entity.describe(), {"id", "path"});
        }
        if (item.has("path")) entity.path = readPath(item["path"]);
        if (std::filesystem::path* asset = assetOf(entity); asset != nullptr && !asset->empty()) {
            *asset = std::filesystem::absolute(folder_ / *asset).lexically_normal();
            try {
                assets_.load(any);
            } catch (const InputError& error) {
                item.fail(error.what());
            }
        }
        return std::move(entity);
    }

    std::filesystem::path folder_;
    std::set<EntityId> ids_;
    AssetLoader assets_;
};

template <typename T>
Json listToJson(std::vector<T> entities, const std::filesystem::path& folder) {
    Json list = Json::array();
    for (T& entity : entities) {
        if (std::filesystem::path* asset = assetOf(entity); asset != nullptr && isInside(*asset, folder)) {
            *asset = asset->lexically_relative(folder);
        }
        Json& item = list.emplace_back(Json{{"id", entity.id}});
        item.update(toJson(entity.describe()));
        for (const auto& [seconds, at, angles] : entity.path) {
            item["path"].push_back({seconds, at.x(), at.y(), at.z(), angles.yaw, angles.pitch, angles.roll});
        }
        if constexpr (std::is_same_v<T, User>) {
            for (const auto& [seconds, shape, score, at, yaw, size] : entity.detections.all()) {
                item["detections"].push_back({seconds, objectShapeNames()[static_cast<std::size_t>(shape)], score,
                                              at.x(), at.y(), at.z(), yaw, size.x(), size.y(), size.z()});
            }
        }
    }
    return list;
}

}  // namespace

Scene sceneFromJson(const JsonNode& root, const std::filesystem::path& folder) {
    const int version = root.requireFormat(projectFormat, projectVersion);
    Scene scene;
    readSettings(root, scene.describe(), {"format", "version", "users", "holograms", "objects"});
    SceneReader reader(folder);
    scene.users = reader.list<User>(root, "users", maxUsers);
    scene.holograms = reader.list<Hologram>(root, "holograms", maxEntitiesOfAKind);
    scene.objects = reader.list<RealObject>(root, "objects", maxEntitiesOfAKind);
    if (version == 1) std::ranges::for_each(scene.objects, keepFacingOfVersion1);
    requireKnownIds(root, scene);
    try {
        scene.world = resolvedWorld(scene.world, folder);
    } catch (const InputError& error) {
        root["world"].fail(error.what());
    }
    return scene;
}

bool looksLikeProject(const std::filesystem::path& file) {
    return lowerExtension(file) == ".json" && readFile(file, maxProjectBytes).find(projectFormat) != std::string::npos;
}

Scene readProject(const std::filesystem::path& file) {
    return sceneFromJson(JsonNode::read(file, maxProjectBytes), file.parent_path());
}

Json sceneToJson(const Scene& scene, const std::filesystem::path& folder) {
    Json root = versionedJson(projectFormat, projectVersion);
    Scene settingsOnly = scene.emptied();
    if (isInside(scene.world, folder))
        settingsOnly.world = std::filesystem::path(scene.world).lexically_relative(folder);
    root.update(toJson(settingsOnly.describe()));
    root["users"] = listToJson(scene.users, folder);
    root["holograms"] = listToJson(scene.holograms, folder);
    root["objects"] = listToJson(scene.objects, folder);
    return root;
}

void writeProject(const std::filesystem::path& file, const Scene& scene) {
    const std::filesystem::path target = std::filesystem::absolute(file).lexically_normal();
    const std::string text = toText(sceneToJson(withAssetsBeside(scene, target), target.parent_path()), 1) + "\n";
    if (text.size() > maxProjectBytes) {
        throw InputError(file,
                         fmt::format("would pass the limit of {} MB; shorten some paths", maxProjectBytes / megabyte));
    }
    writeFileAtomically(file, text);
}

}  // namespace sightline
