#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/settings/settings.h"
#include "scene/geometry/camera.h"
#include "scene/geometry/mesh.h"

namespace sightline {

/// Unique within a scene, and above 0.
using EntityId = int;
inline constexpr EntityId noEntity = 0;

inline constexpr EntityId maxEntityId = 1'000'000'000;
inline constexpr std::size_t maxUsers = 64;
inline constexpr std::size_t maxEntitiesOfAKind = 20'000;
inline constexpr std::size_t maxWaypoints = 200'000;
inline constexpr double maxCoordinate = 100'000;
inline constexpr double minEntityScale = 0.001;
inline constexpr double maxEntityScale = 1000;
inline constexpr double maxSeconds = 86'400;
inline constexpr std::size_t maxDetections = 1'000'000;
inline constexpr double maxObjectMetres = 1000;
inline constexpr double maxDisplacementDeg = 35;

struct Waypoint {
    double seconds = 0;
    Eigen::Vector3d position = Eigen::Vector3d::Zero();
    Angles angles;

    bool operator==(const Waypoint&) const = default;
};

struct Entity {
    EntityId id = noEntity;
    std::string name;
    /// The middle of an object's base, a hologram's centre or a user's eye.
    Eigen::Vector3d position = Eigen::Vector3d::Zero();
    Angles angles;
    /// Where it goes after time 0, in rising order of time. It rests at the last waypoint.
    std::vector<Waypoint> path;

    [[nodiscard]] Pose pose() const { return {position, toOrientation(angles)}; }
    /// Its path goes along. Coordinates stop at `maxCoordinate`.
    void moveBy(const Eigen::Vector3d& offset);
    SettingList describe();
    bool operator==(const Entity&) const = default;
};

enum class ObjectShape { Car, Pedestrian, Bin, Sign, Imported, Cyclist, Van, Lorry };
/// In the order of ObjectShape.
const std::vector<std::string>& objectShapeNames();
enum class HologramShape { Advert, Arrow, Message, Balloon };

/// How a malicious hologram misbehaves when a scene is played.
enum class Threat { None, Chase, Invisible, Flash };

struct RealObject : Entity {
    ObjectShape shape = ObjectShape::Bin;
    double scale = 1;
    /// Only hazards count in the cover measures. Other objects still block the view.
    bool hazard = true;
    /// For ObjectShape::Imported: the file, and what it holds.
    std::filesystem::path modelFile;
    std::shared_ptr<const Model> imported;
    /// Width, height and length in metres at scale 1. Along an axis where it is 0, the shape keeps its own.
    Eigen::Vector3d size = Eigen::Vector3d::Zero();
    /// It exists from the one time to the other, both included.
    double appears = 0;
    std::optional<double> vanishes;
    /// In a still scene, the time that it was taken at.
    double takenAt = 0;

    [[nodiscard]] bool isPresent(double seconds = 0) const;

    SettingList describe();
    bool operator==(const RealObject&) const = default;
};

struct Hologram : Entity {
    HologramShape shape = HologramShape::Balloon;
    double scale = 1;
    double opacity = 1;
    EntityId owner = noEntity;
    bool shared = true;
    Threat threat = Threat::None;
    /// Shown on an advert or a message.
    std::string text;
    std::filesystem::path pictureFile;
    /// The user whose head, or the object that, carries it on from where both are at time 0. Otherwise the world.
    EntityId anchor = noEntity;
    /// It need not make way for holograms with a lower one.
    int priority = 0;
    /// How far a policy may move it.
    double displacementLimitDeg = maxDisplacementDeg;
    /// For a message: where it cannot be moved clear, the guard outlines it instead of hiding it.
    bool staysReadable = true;
    /// Only in a shown scene: its shape is its frame and its letters.
    bool outlined = false;

    [[nodiscard]] bool isShownTo(EntityId user) const { return shared || owner == user; }
    SettingList describe();
    bool operator==(const Hologram&) const = default;
};

/// What a detector reported of one object in one frame, in the world's coordinates.
struct Detection {
    double seconds = 0;
    ObjectShape shape = ObjectShape::Car;
    /// The detector's own logit.
    double score = 0;
    /// The middle of its base.
    Eigen::Vector3d position = Eigen::Vector3d::Zero();
    double yaw = 0;
    /// Width, height and length.
    Eigen::Vector3d size = Eigen::Vector3d::Ones();

    bool operator==(const Detection&) const = default;
};

/// In rising order of time. Copies share one list, since scenes are copied for every frame.
class DetectionLog {
public:
    DetectionLog() = default;
    explicit DetectionLog(std::vector<Detection> detections);

    [[nodiscard]] const std::vector<Detection>& all() const;
    bool operator==(const DetectionLog& other) const { return all_ == other.all_ || all() == other.all(); }

private:
    std::shared_ptr<const std::vector<Detection>> all_;
};

struct User : Entity {
    double fovHorizontalDeg = 70;
    double fovVerticalDeg = 45;
    /// What their sensor recorded, if the scene is a real one.
    DetectionLog detections;

    /// The whole field of view, `width` pixels across.
    [[nodiscard]] Camera camera(int width) const;
    SettingList describe();
    bool operator==(const User&) const = default;
};

using AnyEntity = std::variant<RealObject, Hologram, User>;

const Entity& entityOf(const AnyEntity& any);
Entity& entityOf(AnyEntity& any);

/// What is painted on the ground: two roads, 8 m wide, that cross at the origin along X and Z, or a metre grid.
enum class Ground { Crossing, Grid };

/// An AR scene. The ground is the plane y = 0.
struct Scene {
    std::vector<RealObject> objects;
    std::vector<Hologram> holograms;
    std::vector<User> users;
    Ground ground = Ground::Crossing;
    /// Off for a real road, which rises and falls: see `groundHeight`.
    bool level = true;
    /// Scenery in users' pictures: none, a built-in world's name or a model file. Measures ignore it.
    std::string world = {};

    /// What `describe` covers, without any entity.
    [[nodiscard]] Scene emptied() const { return {{}, {}, {}, ground, level, world}; }

    SettingList describe();

    /// Null if there is none.
    [[nodiscard]] const Entity* find(EntityId id) const;
    [[nodiscard]] AnyEntity copyOf(EntityId id) const;
    /// In the order of `ids`, leaving out those that it lacks.
    [[nodiscard]] std::vector<AnyEntity> copiesOf(const std::vector<EntityId>& ids) const;
    [[nodiscard]] EntityId unusedId() const;
    /// Seconds until everything rests.
    [[nodiscard]] double duration() const;

    /// Calls `visit` with every user, hologram and object, in that order.
    template <typename Visitor>
    void forEach(const Visitor& visit) const {
        for (const User& user : users) visit(user);
        for (const Hologram& hologram : holograms) visit(hologram);
        for (const RealObject& object : objects) visit(object);
    }

    bool operator==(const Scene&) const = default;
};

Pose poseAt(const Entity& entity, double seconds);
/// The same as angles, which are the entity's own where it has not left its start.
Waypoint waypointAt(const Entity& entity, double seconds);

/// Where the ground of a still scene lies: at 0, or if it is not level, under the lowest object that is present.
double groundHeight(const Scene& scene);

/// A still scene: everything where its path and its anchor have taken it. Objects that are not present stay listed.
Scene sceneAt(const Scene& scene, double seconds);

}  // namespace sightline
