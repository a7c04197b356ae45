#pragma once

#include <functional>
#include <optional>
#include <string>

#include "scene/geometry/mesh.h"

// A world has its floor at y = 0, and people walk around its origin.
namespace sightline {

/// Built-in worlds keep this square clear from knee to above head height. Recorded people stay within about 4 x 4 m.
constexpr float walkingHalfSide = 2.2F;

struct Lamp {
    /// Square metres that are added to the squared distance, so that nothing close to a lamp burns out.
    static constexpr float softness = 0.5F;

    Eigen::Vector3f position;
    /// The light that it gives at 1 m.
    Eigen::Vector3f color;
};

struct Haze {
    Eigen::Vector3f color;
    /// Metres at which things have faded halfway into the colour.
    float distance;
};

/// Amounts of light are linear; 1 shows a surface in its own colour.
struct Lighting {
    Eigen::Vector3f towardsSun = Eigen::Vector3f(0.45F, 0.7F, 0.55F).normalized();
    Eigen::Vector3f sun{1.15F, 1.0F, 0.75F};
    Eigen::Vector3f fromAbove{0.46F, 0.53F, 0.68F};
    Eigen::Vector3f fromBelow{0.40F, 0.36F, 0.31F};
    /// Only what lies within this many metres shades a surface from the light all around.
    float occlusionReach = 2;
    std::vector<Lamp> lamps;
    std::optional<Haze> haze = {};
};

/// A rigid thing that moves. It shades only itself.
struct Mover {
    Model model;
    std::function<Eigen::Isometry3f(double seconds)> worldFromModel;
};

struct World {
    Model scenery;
    std::vector<Mover> movers;
    Lighting lighting;
    /// The upper half of the sky. Direction d is at 0.5 + skyRadius · (x, z) / (1 + |y|); the lower half mirrors it.
    cv::Mat3b sky;
    /// Rigid things that each picture places anew, such as controllers.
    std::vector<Model> carried = {};
};

constexpr float skyRadius = 0.48F;

const std::vector<std::string>& builtInWorldNames();

/// A built-in world by name, in any letter case, or a glTF, GLB or OBJ file under our sky. A file's units are
/// multiplied by `scale`. People stand at its point `origin`, or else where it has the most room, with its middle along
/// −Z. Paving is laid under it.
World loadWorld(const std::string& nameOrFile, double scale = 1, const std::optional<Eigen::Vector3d>& origin = {});

}  // namespace sightline
