#include "tests/support/dense_rays.h"

#include "scene/visibility/eye_view.h"

namespace sightline::test {

ObjectCover denseCover(const Scene& scene, std::size_t user, std::size_t object, int rays) {
    const User& viewer = scene.users[user];
    const EyeView eye(viewer);
    const Body target(scene.objects[object]);
    const Eigen::AlignedBox2d window = eye.sight(target).window;
    if (window.isEmpty()) return {};
    std::vector<Body> blockers;
    std::vector<Body> holograms;
    const auto gather = [&](std::vector<Body>& bodies, const Body& body) {
        if (body.id != target.id && eye.sight(body).window.intersects(window)) bodies.push_back(body);
    };
    for (const RealObject& each : scene.objects) gather(blockers, Body(each));
    for (const Hologram& each : scene.holograms) {
        if (each.isShownTo(viewer.id)) gather(holograms, Body(each));
    }

    const Eigen::Quaterniond turn = viewer.pose().orientation;
    double visible = 0;
    double hidden = 0;
    for (int i = 0; i < rays; ++i) {
        const Eigen::Vector2d unit((i + 0.5) / rays, std::fmod(i * std::numbers::phi, 1));
        const Eigen::Vector2d point = window.min() + unit.cwiseProduct(window.sizes());
        const Eigen::Vector3d direction = turn * Eigen::Vector3d(point.x(), point.y(), -1);
        const auto distanceTo = [&](const Body& body) {
            return body.solid->hit(body.modelFromWorld * viewer.position, body.modelFromWorld.linear() * direction)
                .value_or(INFINITY);
        };
        const double distance = distanceTo(target);
        const auto isNearer = [&](const Body& body) { return distanceTo(body) < distance; };
        if (std::isinf(distance) || std::ranges::any_of(blockers, isNearer)) continue;
        double passing = 1;
        for (const Body& hologram : holograms) passing *= isNearer(hologram) ? 1 - hologram.opacity : 1;
        visible += 1;
        hidden += 1 - passing;
    }
    return {visible / rays * window.volume() / eye.field().volume(), visible > 0 ? hidden / visible : 0, {}};
}

}  // namespace sightline::test
