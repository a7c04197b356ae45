#include "privacy/replay/hand_error.h"

#include "core/arithmetic/mean_of_present.h"

namespace sightline {

HandError errorOf(const BothHands& hands, const PoseParts& parts) {
    MeanOfPresent reach;
    MeanOfPresent pointing;
    for (const std::optional<HandPoses>& hand : hands) {
        if (!hand) continue;
        const Eigen::Vector3d felt = hand->truth.forward();
        const Eigen::Vector3d drawn = hand->released.forward();
        if (parts.positions) reach.add((hand->released.position - hand->truth.position).norm());
        if (parts.orientations) pointing.add(degrees(std::atan2(felt.cross(drawn).norm(), felt.dot(drawn))));
    }
    return {reach.mean(), pointing.mean()};
}

BothHands handsOf(const Sample& truth, const Sample& released) {
    BothHands hands;
    for (std::size_t side = 0; side < hands.size(); ++side) {
        const Device device = bothHands[side];
        if (truth.poses[device] && released.poses[device])
            hands[side] = {*truth.poses[device], *released.poses[device]};
    }
    return hands;
}

HandError meanHandError(const Trajectory& truth, const Trajectory& released) {
    MeanOfPresent reach;
    MeanOfPresent pointing;
    for (std::size_t i = 0; i < truth.samples.size(); ++i) {
        const HandError error = errorOf(handsOf(truth.samples[i], released.samples[i]), truth.parts);
        reach.add(error.reach);
        pointing.add(error.pointingDeg);
    }
    return {reach.mean(), pointing.mean()};
}

}  // namespace sightline
