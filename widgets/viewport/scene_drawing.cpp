#include "widgets/viewport/scene_drawing.h"

#include "core/base/error.h"
#include "learning/perception/sensor.h"
#include "scene/geometry/primitives.h"
#include "scene/model/ground.h"
#include "scene/model/hologram_face.h"
#include "scene/model/shapes.h"
#include "scene/world/stage.h"
#include "widgets/common/qt_text.h"

namespace sightline {
namespace {

using Eigen::Vector3d;

/// Beyond this many, names and sight lines would only bury the scene.
constexpr std::size_t clutterLimit = 24;
const QColor hiddenColor(0xd9, 0x3a, 0x12);
const QColor missedColor(0xa3, 0x2c, 0xc4);

/// A dark patch that shows where something stands or floats.
DrawnModel shadowOf(const Entity& entity, const Vector3d& size, double ground) {
    static const auto disc = [] {
        Mesh mesh = unitCylinder(12);
        std::erase_if(mesh.triangles, [&](const auto& corners) { return mesh.normals[corners[0]].y() < 0.99F; });
        mesh.material.color.setZero();
        return std::make_shared<const Model>(Model{{mesh}});
    }();
    const Pose onGround = {{entity.position.x(), ground, entity.position.z()},
                           toOrientation({entity.angles.yaw, 0, 0})};
    const Vector3d patch(1.2 * size.x(), 0.02, 1.2 * std::max(size.z(), 0.25));
    return {disc, onGround.worldFromLocal() * Eigen::Scaling(patch), Eigen::Vector3f::Ones(), 0.22F};
}

template <typename T>
Vector3d above(const T& entity) {
    const Eigen::AlignedBox3d box = worldBounds(entity);
    return {box.center().x(), box.max().y(), box.center().z()};
}

bool showsPerception(const Scene& scene, const SceneDrawingOptions& options) {
    return options.perceived != nullptr && options.perceived->size() == scene.users.size() && !scene.users.empty();
}

/// True boxes are thin and white, and perceived ones are in their user's colour.
void drawPerception(Drawing& drawing, const Scene& scene, const SceneDrawingOptions& options) {
    for (const RealObject& object : scene.objects) {
        if (!object.hazard || !object.isPresent() || isMapped(object)) continue;
        drawing.lines.push_back(boxLine(worldFromModel(object), boundsOf(object).cast<double>(), Qt::white, 1));
    }
    for (std::size_t user = 0; user < scene.users.size(); ++user) {
        if (options.viewer != noEntity && options.viewer != scene.users[user].id) continue;
        for (const PerceivedBox& perceived : (*options.perceived)[user]) {
            const Eigen::Affine3d placement =
                Eigen::Translation3d(perceived.box.centre) * Eigen::Matrix3d(perceived.box.halfAxes.cast<double>());
            drawing.lines.push_back(
                boxLine(placement, {-Vector3d::Ones(), Vector3d::Ones()}, toQColor(userColor(user)).darker(130), 2));
        }
    }
}

DrawnModel groundOf(const Scene& scene, double height) {
    try {
        if (!scene.world.empty()) return {sceneryOf(scene.world)};
    } catch (const InputError&) {
        // The users' views need the same file, and report it.
    }
    return {modelOf(scene.ground), Eigen::Affine3d(Eigen::Translation3d(0, height, 0))};
}

void drawHiddenHazards(Drawing& drawing, const Scene& scene, const std::vector<ViewOcclusion>& views,
                       const SceneDrawingOptions& options) {
    struct Hidden {
        double cover;
        std::size_t user;
        const Entity* hazard;
    };
    std::vector<Hidden> found;
    for (std::size_t user = 0; user < std::min(views.size(), scene.users.size()); ++user) {
        forEachHazardInSight(scene, views[user], [&](const Entity& hazard, const ObjectCover& seen) {
            if (seen.cover >= noticeableCover) found.push_back({seen.cover, user, &hazard});
        });
    }
    std::ranges::stable_sort(found, std::greater(), &Hidden::cover);
    const bool named = options.labels && found.size() <= clutterLimit / 4;
    found.resize(std::min(found.size(), clutterLimit / 2));
    for (const auto& [cover, user, hazard] : found) {
        const AnyEntity any = scene.copyOf(hazard->id);
        const Eigen::AlignedBox3d bounds = std::visit([](const auto& body) { return worldBounds(body); }, any);
        const auto* object = std::get_if<RealObject>(&any);
        const bool missed = showsPerception(scene, options) && !(object != nullptr && isMapped(*object)) &&
                            isMissed(bounds, (*options.perceived)[user]);
        const QColor& color = missed ? missedColor : hiddenColor;
        if (options.sightLines && options.viewer == noEntity) {
            drawing.lines.push_back({{scene.users[user].position, bounds.center()}, color, 2.5, true});
        }
        const QString text = QString("%1: %2% hidden from %3%4")
                                 .arg(qString(hazard->name), QString::number(qRound(100 * cover)),
                                      qString(scene.users[user].name), missed ? ", undetected" : "");
        if (named)
            drawing.labels.push_back({{bounds.center().x(), bounds.max().y(), bounds.center().z()}, text, color});
    }
}

}  // namespace

Drawing drawScene(const Scene& scene, const std::vector<ViewOcclusion>& views, const SceneDrawingOptions& options) {
    Drawing drawing;
    drawHiddenHazards(drawing, scene, views, options);
    if (showsPerception(scene, options)) drawPerception(drawing, scene, options);
    const double ground = groundHeight(scene);
    const std::size_t present =
        std::ranges::count_if(scene.objects, [](const RealObject& object) { return object.isPresent(); });
    const bool uncluttered = present + scene.holograms.size() <= clutterLimit;
    for (std::size_t i = 0; i < scene.users.size(); ++i) {
        const User& user = scene.users[i];
        if (user.id == options.viewer) continue;
        drawing.models.push_back({modelOf(user), worldFromModel(user), userColor(i)});
        drawing.models.push_back(shadowOf(user, {0.6, 0, 0.4}, ground));
        if (options.labels) drawing.labels.push_back({above(user), qString(user.name), toQColor(userColor(i))});
        if (!options.frustums) continue;
        const auto lines = frustumLines(user.camera(100), 1.8, toQColor(userColor(i)).darker(115));
        drawing.lines.insert(drawing.lines.end(), lines.begin(), lines.end());
    }
    const auto addBody = [&](const auto& body, std::shared_ptr<const Model> model, const Eigen::Vector3f& size,
                             double opacity) {
        drawing.models.push_back({std::move(model), worldFromModel(body), Eigen::Vector3f::Ones(), float(opacity)});
        drawing.models.push_back(
            shadowOf(body, worldFromModel(body).linear().colwise().norm().transpose().cwiseProduct(size.cast<double>()),
                     ground));
        if (options.labels && uncluttered) drawing.labels.push_back({above(body), qString(body.name)});
    };
    for (const Hologram& hologram : scene.holograms) {
        if (options.viewer != noEntity && !hologram.isShownTo(options.viewer)) continue;
        // One that is invisible to users must still be found in the editor.
        addBody(hologram, dressedModelOf(hologram), boundsOf(hologram.shape).sizes(), std::max(hologram.opacity, 0.15));
    }
    for (const LeaderLine& line : leaderLines(scene)) {
        if (options.viewer == noEntity || line.label->isShownTo(options.viewer))
            drawing.models.push_back({line.model, line.worldFromModel});
    }
    for (const RealObject& object : scene.objects) {
        if (object.isPresent()) addBody(object, modelOf(object), boundsOf(object).sizes(), 1);
    }
    drawing.models.push_back(groundOf(scene, ground));
    return drawing;
}

DrawnLine boxLine(const Eigen::Affine3d& placement, const Eigen::AlignedBox3d& box, const QColor& color, double width) {
    DrawnLine line = {{}, color, width};
    // One walk that takes in all twelve edges.
    for (const int corner : {0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4}) {
        line.points.emplace_back(placement * box.corner(static_cast<Eigen::AlignedBox3d::CornerType>(corner)));
    }
    return line;
}

void drawGhosts(Drawing& drawing, const Scene& scene, const std::vector<Hologram>& before) {
    for (const Hologram& ghost : before) {
        const Entity* now = scene.find(ghost.id);
        if (now == nullptr || (now->position - ghost.position).norm() < 0.02) continue;
        drawing.models.push_back({modelOf(ghost), worldFromModel(ghost), Eigen::Vector3f::Ones(), 0.3F});
        drawing.lines.push_back({{ghost.position, now->position}, Qt::white, 2, true});
    }
}

}  // namespace sightline
