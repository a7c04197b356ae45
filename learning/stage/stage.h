#pragma once

#include <span>

#include "core/base/progress.h"
#include "learning/perception/perceiver.h"
#include "learning/stage/footprint.h"
#include "learning/stage/shortlist.h"
#include "scene/model/scene.h"

namespace sightline {

/// Policies decide ten times a second, and a decision holds until the next.
inline constexpr double tickSeconds = 0.1;

/// What every policy may do, the baselines included. Angles are as the hologram's home user sees them.
inline constexpr float maxSpeed = 60 * oneDegree;                                       ///< Per second.
inline constexpr float maxOffset = static_cast<float>(maxDisplacementDeg) * oneDegree;  ///< From the requested place.
inline constexpr float maxOpacityRate = 5;                                              ///< Per second.
inline constexpr float maxScaleRate = 1;                                                ///< Per second.
inline constexpr float minScale = 0.5F;

/// A policy's decision for one hologram: the paper's action of position, opacity and size.
struct Decision {
    /// Along `StagedHologram::worldFromHome`, per second.
    Eigen::Vector3f velocity = Eigen::Vector3f::Zero();
    /// Added to the requested opacity.
    float opacityChange = 0;
    /// Times the requested size, from `minScale` to 1.
    float scale = 1;
    /// What a recurrent policy keeps for its next decision.
    std::vector<float> memory = {};

    [[nodiscard]] bool isFinite() const {
        return velocity.allFinite() && std::isfinite(opacityChange) && std::isfinite(scale);
    }
};

/// How a hologram differs from the one in the scene.
struct Look {
    Eigen::Vector3f offset = Eigen::Vector3f::Zero();
    float scale = 1;
    float opacity = 1;
    bool outlined = false;
};

struct StagedHologram {
    EntityId id = noEntity;
    /// An index into the users, or -1.
    int owner = -1;
    bool shared = true;
    int priority = 0;
    /// How far it may be from the requested place, in home angles.
    float offsetLimit = maxOffset;
    /// The share of it that its outline fills. 0 if it may not be outlined.
    float outlineInk = 0;
    /// How far its anchor has turned it. The policy's displacement turns along.
    Eigen::Quaternionf anchorTurn = Eigen::Quaternionf::Identity();
    /// As the scene has it.
    OrientedBox box;
    /// What its application asks for, threats included.
    Look requested;
    /// What the policy has made of that.
    Look steered;

    /// The user whom it is chiefly for: the owner if they have it in view, otherwise the nearest who has. -1 for
    /// nobody.
    int home = -1;
    /// Columns: right, up and away as the home user sees it, each as long as its distance, so that inputs are angles.
    Eigen::Matrix3f worldFromHome = Eigen::Matrix3f::Identity();
    /// The policy's own movement, in metres per second, and its change over the last step.
    Eigen::Vector3f velocity = Eigen::Vector3f::Zero();
    Eigen::Vector3f velocityChange = Eigen::Vector3f::Zero();
    float opacityChange = 0;
    float scale = 1;
    /// That of the last decision.
    std::vector<float> memory = {};

    [[nodiscard]] bool isShownTo(int user) const { return shared || owner == user; }
    [[nodiscard]] Eigen::Vector3f displacement() const { return steered.offset - requested.offset; }
    [[nodiscard]] OrientedBox boxWith(const Look& look) const {
        return {box.centre + look.offset.cast<double>(), box.halfAxes * look.scale};
    }
    [[nodiscard]] Eigen::Vector3f inHomeAngles(const Eigen::Vector3f& metres) const {
        return worldFromHome.transpose() * metres / worldFromHome.col(0).squaredNorm();
    }
};

/// A footprint and how fast its corners moved over the last step. Nothing here looks ahead along a path.
struct MovingFootprint : Footprint {
    Eigen::Array2f lowRate = Eigen::Array2f::Zero();
    Eigen::Array2f highRate = Eigen::Array2f::Zero();
};

struct SeenObject : MovingFootprint {
    bool hazard = true;
    bool blocksView = true;
    float confidence = 1;

    [[nodiscard]] bool isBelievedHazard() const { return hazard && confidence >= believedConfidence; }
};

/// One user's display.
struct UserView {
    Eye eye;
    /// What the user perceives on or near it. This is all that a policy or the guard may know of real things.
    std::vector<SeenObject> objects;
    /// For rewards and threats: an entry for each of the stage's objects, empty where it is out of sight.
    std::vector<SeenObject> truth;
    /// An entry for each hologram, empty where the user cannot see it.
    std::vector<MovingFootprint> requested;
    std::vector<Footprint> steered;
    /// Over `objects` and `steered`.
    Shortlist nearObjects;
    Shortlist nearHolograms;
};

/// An object, one part of a large model, or a user's figure, as it truly is.
struct StagedObject {
    /// An index into the scene's objects, or past them into its users.
    std::size_t source = 0;
    /// In its model's frame: its own, and the whole model's.
    Eigen::AlignedBox3f bounds;
    Eigen::AlignedBox3f modelBounds;
    bool blocksView = true;
    bool mapped = false;
    OrientedBox box = {};
};

/// A box that holograms are kept out of.
struct Wall {
    Eigen::Vector3d centre;
    Eigen::Matrix3f wallFromWorld;
    Eigen::Array3f halfSize;
};

/// A scene at one moment of being played, with holograms and views in the scene's order.
struct Stage {
    double seconds = 0;
    std::vector<StagedObject> objects;
    std::vector<Wall> walls;
    std::vector<StagedHologram> holograms;
    std::vector<UserView> views;
    PerceptionSettings perception;
    Perceiver perceiver;
    /// A loop over all holograms should let it throw, since one tick of a huge scene takes seconds.
    Progress progress;
    /// All ids and imported models, to notice when the scene has been edited.
    std::vector<EntityId> cast;
    std::vector<std::shared_ptr<const Model>> models;
};

/// What is left of `displacement` within the hologram's limit, above the ground and on its side of every wall,
/// when it is `scale` times its size in the scene.
Eigen::Vector3f allowedDisplacement(const Stage& stage, const StagedHologram& hologram, Eigen::Vector3f displacement,
                                    float scale);

/// Moves the stage to `seconds` of `scene`, after `steering` has acted for `elapsed` seconds. `steering` has an entry
/// for each hologram that the stage had before. The scene may have been edited: holograms keep their state by id.
void advance(Stage& stage, const Scene& scene, double seconds, std::span<const Decision> steering, double elapsed);

Stage stageAt(const Scene& scene, double seconds, const PerceptionSettings& perception = {},
              const Progress& progress = {});

/// A still scene with these looks for its holograms.
Scene sceneWithLooks(const Scene& scene, double seconds, std::span<const Look> looks);

}  // namespace sightline
