#include "scene/model/anchors.h"

#include <algorithm>

namespace sightline {

Anchors::Placement Anchors::place(const Hologram& hologram, double seconds) const {
    Pose pose = poseAt(hologram, seconds);
    if (hologram.anchor == noEntity) return {pose};
    if (const auto user = std::ranges::find(scene_.users, hologram.anchor, &User::id); user != scene_.users.end()) {
        const Pose head = poseAt(*user, seconds);
        const Eigen::Quaterniond turn = head.orientation * user->pose().orientation.conjugate();
        return {{head.position + turn * (pose.position - user->position), turn * pose.orientation}, turn};
    }
    const RealObject* object = objectOf(hologram);
    if (object == nullptr) return {pose};
    pose.position += poseAt(*object, seconds).position - object->position;
    if (const auto owner = std::ranges::find(scene_.users, hologram.owner, &User::id); owner != scene_.users.end()) {
        pose.orientation = toOrientation({facing(pose.position - poseAt(*owner, seconds).position).yaw, 0, 0});
    }
    return {.pose = pose, .present = object->isPresent(seconds)};
}

const RealObject* Anchors::objectOf(const Hologram& hologram) const {
    if (hologram.anchor == noEntity) return nullptr;
    if (objects_.empty()) {
        for (const RealObject& object : scene_.objects) objects_[object.id] = &object;
    }
    const auto found = objects_.find(hologram.anchor);
    return found == objects_.end() ? nullptr : found->second;
}

}  // namespace sightline
