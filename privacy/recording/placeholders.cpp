#include "privacy/recording/placeholders.h"

namespace sightline {

void dropPlaceholders(Sample& sample) {
    const auto level = [&](Device device) {
        const std::optional<Pose>& pose = sample.poses[device];
        return pose && pose->orientation.x() == 0 && pose->orientation.z() == 0;
    };
    std::array<bool, 3> placeholder{};
    for (const Device device : allDevices) {
        if (device != Head && level(device) && sample.poses[device]->position.isZero(0)) placeholder[device] = true;
        const Device other = allDevices[(device + 1) % 3];
        if (level(device) && level(other) && sample.poses[device]->position == sample.poses[other]->position) {
            placeholder[device] = placeholder[other] = true;
        }
    }
    for (const Device device : allDevices) {
        if (placeholder[device]) sample.poses[device].reset();
    }
}

}  // namespace sightline
