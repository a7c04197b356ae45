#include "widgets/scene/scene_overlays.h"

#include "scene/geometry/primitives.h"
#include "scene/model/shapes.h"
#include "scene/visibility/eye_view.h"
#include "scene/visibility/occlusion.h"
#include "widgets/viewport/scene_drawing.h"

namespace sightline {

void drawPath(Drawing& drawing, const Entity& entity, bool selected) {
    // Recorded tracks are long and many, and would bury the scene.
    if (entity.path.empty() || (!selected && entity.path.size() > 30)) return;
    const QColor color = selected ? QColor(0xff, 0xd2, 0x3c) : QColor(255, 255, 255, 150);
    DrawnLine line = {{entity.position}, color, selected ? 2.5 : 1.5};
    for (const Waypoint& point : entity.path) line.points.push_back(point.position);
    drawing.lines.push_back(std::move(line));
    if (!selected || entity.path.size() > 30) return;
    for (const Waypoint& point : entity.path) {
        drawing.labels.push_back({point.position, QString("%1 s").arg(point.seconds, 0, 'g', 3), color});
    }
}

void drawSelectionBox(Drawing& drawing, const AnyEntity& entity) {
    std::visit(
        [&](const auto& body) {
            drawing.lines.push_back(
                boxLine(worldFromModel(body), boundsOf(body).template cast<double>(), QColor(0xff, 0xd2, 0x3c), 1));
        },
        entity);
}

void drawHiddenVolumes(Drawing& drawing, const Scene& scene, const Hologram& hologram) {
    const Body body(hologram);
    for (std::size_t i = 0; i < scene.users.size(); ++i) {
        const User& user = scene.users[i];
        if (!hologram.isShownTo(user.id) || EyeView(user).sight(body).window.isEmpty()) continue;
        drawing.hulls.push_back({hiddenVolume(hologram, user.position, 7), toQColor(userColor(i), 0.3F)});
        drawing.lines.push_back({{user.position, hologram.position}, toQColor(userColor(i)), 1.5, true});
    }
}

DrawnModel safetySheet(const SafetyMap& map) {
    Mesh sheet = unitBox();
    sheet.material.glow = 1;
    sheet.material.texture.create(map.worstCover.size());
    std::transform(map.worstCover.begin(), map.worstCover.end(), sheet.material.texture.begin(), [](double cover) {
        if (cover < noticeableCover) return cv::Vec3b(70, 170, 255);
        return cv::Vec3b(255, static_cast<uchar>(200 - 160 * cover), 0);
    });
    const Eigen::Affine3d placement =
        Eigen::Translation3d(map.centre) * Eigen::Scaling(Eigen::Vector3d(map.side, 0.002, map.side));
    return {std::make_shared<const Model>(Model{{sheet}}), placement, Eigen::Vector3f::Ones(), 0.5F};
}

}  // namespace sightline
