#include "privacy/trajectory/placeholders.h"

namespace sightline {

bool dropPlaceholders(Sample& sample) {
    const auto level = [&](Device device) {
        const std::optional<Pose>& pose = sample.poses[device];
        return pose && pose->orientation.x() == 0 && pose->orientation.z() == 0;
    };
    std::array<bool, 3> placeholder{};
    for (const Device device : allDevices) {
        const Device other = allDevices[(device + 1) % 3];
        if (level(device) && level(other) && sample.poses[device]->position == sample.poses[other]->position) {
            placeholder[device] = placeholder[other] = true;
        }
    }
    for (const Device device : allDevices) {
        if (placeholder[device]) sample.poses[device].reset();
    }
    return placeholder != std::array<bool, 3>{};
}

}  // namespace sightline
