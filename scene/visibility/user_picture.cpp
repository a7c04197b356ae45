#include "scene/visibility/user_picture.h"

#include <opencv2/imgproc.hpp>

#include "core/pictures/image_file.h"
#include "scene/model/hologram_face.h"
#include "scene/model/shapes.h"
#include "scene/world/stage.h"

namespace sightline {
namespace {

std::vector<DrawnBody> bodiesSeenBy(const Scene& scene, EntityId viewer) {
    std::vector<DrawnBody> bodies;
    for (const RealObject& object : scene.objects) {
        bodies.push_back({.model = modelOf(object), .worldFromModel = worldFromModel(object), .hazard = object.hazard});
    }
    for (std::size_t i = 0; i < scene.users.size(); ++i) {
        const User& user = scene.users[i];
        if (user.id == viewer) continue;
        // Users block nobody's view in the measures, so they are drawn as ghosts.
        bodies.push_back({modelOf(user), worldFromModel(user), userColor(i), viewer == noEntity ? 1 : 0.55F, true});
    }
    for (const Hologram& hologram : scene.holograms) {
        if (viewer != noEntity && !hologram.isShownTo(viewer)) continue;
        bodies.push_back({.model = dressedModelOf(hologram),
                          .worldFromModel = worldFromModel(hologram),
                          .opacity = float(hologram.opacity),
                          .hologram = true});
    }
    for (const LeaderLine& line : leaderLines(scene)) {
        if (viewer != noEntity && !line.label->isShownTo(viewer)) continue;
        bodies.push_back({.model = line.model,
                          .worldFromModel = line.worldFromModel,
                          .opacity = float(line.label->opacity),
                          .hologram = true});
    }
    return bodies;
}

}  // namespace

cv::Mat3b renderScene(const Scene& scene, const Camera& camera, EntityId viewer, const PictureStyle& style) {
    const int scale = style.smoothing;
    Camera fine = {camera.width * scale, camera.height * scale,           camera.fx * scale,
                   camera.fy * scale,    (camera.cx + 0.5) * scale - 0.5, (camera.cy + 0.5) * scale - 0.5,
                   camera.pose};
    Moment moment{.bodies = bodiesSeenBy(scene, viewer), .warningStripes = style.markHidden ? 3 * scale : 0};
    // A stage has its floor at 0.
    const Eigen::Vector3d stageFromScene(0, -groundHeight(scene), 0);
    fine.pose.position += stageFromScene;
    for (DrawnBody& body : moment.bodies) body.worldFromModel.pretranslate(stageFromScene);
    cv::Mat4b picture = stageOf(scene.world, scene.ground).render(fine, moment).color;
    if (scale > 1) cv::resize(picture, picture, {camera.width, camera.height}, 0, 0, cv::INTER_AREA);
    return withoutAlpha(picture);
}

cv::Mat3b renderUserView(const Scene& scene, std::size_t user, int width, const PictureStyle& style) {
    return renderScene(scene, scene.users.at(user).camera(width), scene.users[user].id, style);
}

}  // namespace sightline
