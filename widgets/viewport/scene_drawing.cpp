#include "widgets/viewport/scene_drawing.h"

#include "scene/geometry/primitives.h"
#include "scene/model/ground.h"
#include "scene/model/hologram_face.h"
#include "scene/model/shapes.h"
#include "widgets/common/qt_text.h"

namespace sightline {
namespace {

using Eigen::Vector3d;

/// Beyond this many, names and sight lines would only bury the scene.
constexpr std::size_t clutterLimit = 24;
const QColor hiddenColor(0xd9, 0x3a, 0x12);

/// A dark patch that shows where something stands or floats.
DrawnModel shadowOf(const Entity& entity, const Vector3d& size) {
    static const auto disc = [] {
        Mesh mesh = unitCylinder(12);
        std::erase_if(mesh.triangles, [&](const auto& corners) { return mesh.normals[corners[0]].y() < 0.99F; });
        mesh.material.color.setZero();
        return std::make_shared<const Model>(Model{{mesh}});
    }();
    const Pose onGround = {{entity.position.x(), 0, entity.position.z()}, toOrientation({entity.angles.yaw, 0, 0})};
    const Vector3d patch(1.2 * size.x(), 0.02, 1.2 * std::max(size.z(), 0.25));
    return {disc, onGround.worldFromLocal() * Eigen::Scaling(patch), Eigen::Vector3f::Ones(), 0.22F};
}

template <typename T>
Vector3d above(const T& entity) {
    const Eigen::AlignedBox3d box = worldBounds(entity);
    return {box.center().x(), box.max().y(), box.center().z()};
}

void drawHiddenHazards(Drawing& drawing, const Scene& scene, const std::vector<ViewOcclusion>& views,
                       const SceneDrawingOptions& options) {
    struct Hidden {
        double cover;
        std::size_t user;
        std::size_t object;
    };
    std::vector<Hidden> found;
    for (std::size_t user = 0; user < std::min(views.size(), scene.users.size()); ++user) {
        for (std::size_t object = 0; object < std::min(views[user].objects.size(), scene.objects.size()); ++object) {
            const double cover = views[user].objects[object].cover;
            if (scene.objects[object].hazard && cover >= noticeableCover) found.push_back({cover, user, object});
        }
    }
    std::ranges::stable_sort(found, std::greater(), &Hidden::cover);
    const bool named = options.labels && found.size() <= clutterLimit / 4;
    found.resize(std::min(found.size(), clutterLimit / 2));
    for (const auto& [cover, user, index] : found) {
        const RealObject& object = scene.objects[index];
        const Vector3d& eye = scene.users[user].position;
        if (options.sightLines && options.viewer == noEntity) {
            drawing.lines.push_back({{eye, worldBounds(object).center()}, hiddenColor, 2.5, true});
        }
        const QString text =
            QString("%1: %2% hidden from %3")
                .arg(qString(object.name), QString::number(qRound(100 * cover)), qString(scene.users[user].name));
        if (named) drawing.labels.push_back({above(object), text, hiddenColor});
    }
}

}  // namespace

Drawing drawScene(const Scene& scene, const std::vector<ViewOcclusion>& views, const SceneDrawingOptions& options) {
    Drawing drawing;
    drawHiddenHazards(drawing, scene, views, options);
    const bool uncluttered = scene.objects.size() + scene.holograms.size() <= clutterLimit;
    for (std::size_t i = 0; i < scene.users.size(); ++i) {
        const User& user = scene.users[i];
        if (user.id == options.viewer) continue;
        drawing.models.push_back({modelOf(user), worldFromModel(user), userColor(i)});
        drawing.models.push_back(shadowOf(user, {0.6, 0, 0.4}));
        if (options.labels) drawing.labels.push_back({above(user), qString(user.name), toQColor(userColor(i))});
        if (!options.frustums) continue;
        const auto lines = frustumLines(user.camera(100), 1.8, toQColor(userColor(i)).darker(115));
        drawing.lines.insert(drawing.lines.end(), lines.begin(), lines.end());
    }
    const auto addBody = [&](const auto& body, std::shared_ptr<const Model> model, const Eigen::Vector3f& size,
                             double opacity) {
        drawing.models.push_back({std::move(model), worldFromModel(body), Eigen::Vector3f::Ones(), float(opacity)});
        drawing.models.push_back(shadowOf(body, body.scale * size.cast<double>()));
        if (options.labels && uncluttered) drawing.labels.push_back({above(body), qString(body.name)});
    };
    for (const Hologram& hologram : scene.holograms) {
        if (options.viewer != noEntity && !hologram.isShownTo(options.viewer)) continue;
        // One that is invisible to users must still be found in the editor.
        addBody(hologram, dressedModelOf(hologram), boundsOf(hologram.shape).sizes(), std::max(hologram.opacity, 0.15));
    }
    for (const RealObject& object : scene.objects) addBody(object, modelOf(object), boundsOf(object).sizes(), 1);
    drawing.models.push_back({modelOf(scene.ground)});
    return drawing;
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
