#include "scene/project/project_file.h"

#include <fmt/format.h>

#include <set>

#include "core/base/error.h"
#include "core/files/json.h"
#include "scene/project/assets.h"

namespace sightline {
namespace {

constexpr const char* projectFormat = "sightline-project";
constexpr int projectVersion = 1;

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
        readSettings(item, entity.describe(), {"id", "path"});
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
    }
    return list;
}

}  // namespace

Scene sceneFromJson(const JsonNode& root, const std::filesystem::path& folder) {
    root.requireFormat(projectFormat, projectVersion);
    Scene scene;
    readSettings(root, scene.describe(), {"format", "version", "users", "holograms", "objects"});
    SceneReader reader(folder);
    scene.users = reader.list<User>(root, "users", maxUsers);
    scene.holograms = reader.list<Hologram>(root, "holograms", maxEntitiesOfAKind);
    scene.objects = reader.list<RealObject>(root, "objects", maxEntitiesOfAKind);
    for (std::size_t i = 0; i < scene.holograms.size(); ++i) {
        const EntityId owner = scene.holograms[i].owner;
        if (owner == noEntity || std::ranges::find(scene.users, owner, &User::id) != scene.users.end()) continue;
        root["holograms"].items(maxEntitiesOfAKind)[i]["owner"].fail(fmt::format("no user has the id {}", owner));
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
    Scene settingsOnly;
    settingsOnly.ground = scene.ground;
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
