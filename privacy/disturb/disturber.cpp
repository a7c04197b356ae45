#include "privacy/disturb/disturber.h"

#include <algorithm>

#include "core/base/error.h"

namespace sightline {
namespace {

/// Metres up or down between two poses that no body moves: the rig was teleported, or tracking has only now begun.
constexpr double impossibleStep = 1.2;

/// One seed gives each recording its own noise, keyed by its first pose. A name would not do: a stream has none.
Noise seededNoise(std::uint64_t seed, const Pose& first) {
    Eigen::Vector<double, 6> stream;
    stream << first.position, first.forward();
    return {seed, {stream.data(), stream.SizeAtCompileTime}};
}

}  // namespace

Disturber::Disturber(const DisturbSettings& settings, PoseParts parts, Calibration calibration, DeviceSet devices)
    : settings_(settings),
      parts_(parts),
      kind_(&mechanismNamed(settings.mechanism)),
      calibration_(std::move(calibration)),
      devices_(devices) {
    if (kind_->create == nullptr)
        throw InputError("\"" + settings.mechanism + "\" is not a built-in mechanism, and only those filter a stream");
    if (!parts.positions && !disturbsOrientations(settings)) {
        throw InputError("the recording holds only orientations, which " + kind_->name +
                         " would release unchanged. Use mask, or ar or gaussian with --orientations");
    }
}

void Disturber::start(const Pose& pose) {
    const double floor = settings_.floor.value_or(assumedFloor(pose.position.y(), calibration_.eyeHeight));
    if (kind_->followsBody && parts_.positions && !settings_.floor) guessedFloor_ = floor;
    const Noise noise = settings_.seed ? seededNoise(*settings_.seed, pose) : Noise();
    mechanism_ = kind_->create({settings_, calibration_, noise, pose, floor, devices_});
}

Sample Disturber::disturb(const Sample& sample) {
    if (!kind_->followsBody) {
        const auto tracked = std::ranges::find_if(sample.poses, &std::optional<Pose>::has_value);
        if (!mechanism_ && tracked != sample.poses.end()) start(**tracked);
    } else if (const std::optional<Pose>& head = sample.poses[Head]) {
        const bool newFloor = kind_->scalesFromFloor && std::abs(head->position.y() - lastHeadHeight_) > impossibleStep;
        if (!mechanism_ || newFloor) start(*head);
        lastHeadHeight_ = head->position.y();
    }
    if (!mechanism_) return {sample.time, {}};
    Sample released = sample;
    mechanism_->disturb(released);
    for (std::optional<Pose>& pose : released.poses) {
        if (pose && !parts_.positions) pose->position.setZero();
        if (pose && !parts_.orientations) pose->orientation.setIdentity();
    }
    return released;
}

double assumedFloor(double headY, double eyeHeight) {
    constexpr double highestEyes = 2.2;
    if (headY >= 0 && headY <= highestEyes) return 0;
    // Eyes are further below the typical height, when someone sits or stoops, than they are ever above it.
    return std::floor(headY - eyeHeight + 0.6);
}

bool disturbsOrientations(const DisturbSettings& settings) {
    const MechanismKind& kind = mechanismNamed(settings.mechanism);
    return kind.alwaysTurns || (settings.orientations && std::ranges::count(kind.settingKeys, "orientations") > 0);
}

}  // namespace sightline
