#pragma once

#include <span>

#include "learning/stage/footprint.h"
#include "scene/model/scene.h"

namespace sightline {

/// Policies decide ten times a second, and a decision holds until the next.
inline constexpr double tickSeconds = 0.1;

/// What every policy may do, the baselines included. Angles are as the hologram's home user sees them.
inline constexpr float maxSpeed = 60 * oneDegree;   ///< Per second.
inline constexpr float maxOffset = 35 * oneDegree;  ///< From the requested place.
inline constexpr float maxOpacityRate = 5;          ///< Per second.
inline constexpr float maxScaleRate = 1;            ///< Per second.
inline constexpr float minScale = 0.5F;

/// A policy's decision for one hologram: the paper's action of position, opacity and size.
struct Decision {
    /// Along `StagedHologram::worldFromHome`, per second.
    Eigen::Vector3f velocity = Eigen::Vector3f::Zero();
    /// Added to the requested opacity.
    float opacityChange = 0;
    /// Times the requested size, from `minScale` to 1.
    float scale = 1;
};

/// How a hologram differs from the one in the scene.
struct Look {
    Eigen::Vector3f offset = Eigen::Vector3f::Zero();
    float scale = 1;
    float opacity = 1;
};

struct StagedHologram {
    EntityId id = noEntity;
    /// An index into the users, or -1.
    int owner = -1;
    bool shared = true;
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

/// One user's display, with an entry for every object and hologram. Those that the user cannot see are empty.
struct UserView {
    Eye eye;
    std::vector<MovingFootprint> objects;
    std::vector<MovingFootprint> requested;
    std::vector<Footprint> steered;
};

struct StagedObject {
    OrientedBox box;
    bool hazard = true;
    /// Bounds of an imported model are costly, so they are kept until the model changes.
    std::shared_ptr<const Model> model;
    Eigen::AlignedBox3f bounds;
};

/// A scene at one moment of being played, with entities in the scene's order.
struct Stage {
    double seconds = 0;
    std::vector<StagedObject> objects;
    std::vector<StagedHologram> holograms;
    std::vector<UserView> views;
    /// All ids, to notice when the scene has been edited.
    std::vector<EntityId> cast;
};

/// Moves the stage to `seconds` of `scene`, after `steering` has acted for `elapsed` seconds. `steering` has an entry
/// for each hologram that the stage had before. The scene may have been edited: holograms keep their state by id.
void advance(Stage& stage, const Scene& scene, double seconds, std::span<const Decision> steering, double elapsed);

Stage stageAt(const Scene& scene, double seconds);

/// A still scene with these looks for its holograms.
Scene sceneWithLooks(const Scene& scene, double seconds, std::span<const Look> looks);

}  // namespace sightline
