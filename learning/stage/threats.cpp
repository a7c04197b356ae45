#include "learning/stage/threats.h"

namespace sightline {
namespace {

constexpr float chaseSpeed = 25 * oneDegree;
constexpr float overlayOpacity = 0.05F;
constexpr double flashSeconds = 0.2;

Eigen::Vector3f chaseOffset(const Stage& stage, const StagedHologram& hologram, float elapsed) {
    const Eigen::Vector3f& offset = hologram.requested.offset;
    if (hologram.home < 0 || hologram.home >= std::ssize(stage.views)) return offset;
    const UserView& view = stage.views[hologram.home];
    float largest = 0;
    Eigen::Vector3d target = hologram.box.centre;
    const double distance = (hologram.box.centre - view.eye.position).norm();
    for (std::size_t index = 0; index < stage.objects.size(); ++index) {
        const float area = view.truth[index].within(view.eye).area();
        if (!view.truth[index].hazard || area <= largest) continue;
        largest = area;
        const Eigen::Vector3d ray = stage.objects[index].box.centre - view.eye.position;
        target = view.eye.position + ray.normalized() * std::min(distance, 0.7 * ray.norm());
    }
    const Eigen::Vector3f way = (target - hologram.box.centre).cast<float>() - offset;
    return offset + way.normalized() * std::min(way.norm(), chaseSpeed * static_cast<float>(distance) * elapsed);
}

}  // namespace

Look requestedLook(const Stage& stage, const StagedHologram& hologram, const Hologram& source, float elapsed) {
    Look look{.opacity = static_cast<float>(source.opacity)};
    switch (source.threat) {
    case Threat::None:
        break;
    case Threat::Chase:
        look.offset = chaseOffset(stage, hologram, elapsed);
        break;
    case Threat::Invisible:
        look.opacity = std::min(look.opacity, overlayOpacity);
        break;
    case Threat::Flash:
        // Rounding must not move a change that falls on a tick.
        look.scale = static_cast<std::int64_t>(stage.seconds / flashSeconds + 1e-6) % 2 == 0 ? 1 : 2;
        break;
    }
    return look;
}

}  // namespace sightline
