#include "privacy/disturb/disturber.h"

#include <algorithm>
#include <random>

#include "core/base/error.h"

namespace sightline {
namespace {

/// Metres up or down between two poses that no body moves: the rig was teleported, or tracking has only now begun.
constexpr double impossibleStep = 1.2;

/// One seed gives each recording its own noise, keyed by its first pose. A name would not do: a stream has none.
std::uint64_t streamOf(const Pose& pose) {
    std::uint64_t stream = 0;
    for (const Eigen::Vector3d& vector : {pose.position, pose.forward()}) {
        for (const double value : vector) stream = Random(stream, std::llround(value * 997)).bits();
    }
    return stream;
}

std::uint64_t systemSeed() {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>()(device);
}

}  // namespace

Disturber::Disturber(const DisturbSettings& settings, PoseParts parts, Calibration calibration)
    : settings_(settings),
      parts_(parts),
      kind_(&mechanismNamed(settings.mechanism)),
      calibration_(std::move(calibration)) {
    if (!parts.positions && !disturbsOrientations(settings)) {
        throw InputError("the recording holds only orientations, which " + kind_->name +
                         " would release unchanged. Use mask, or ar or gaussian with --orientations");
    }
}

void Disturber::start(const Pose& pose) {
    const double floor = settings_.floor.value_or(assumedFloor(pose.position.y(), calibration_.eyeHeight));
    if (kind_->followsBody && parts_.positions && !settings_.floor) guessedFloor_ = floor;
    const Random random(settings_.seed ? *settings_.seed : systemSeed(), streamOf(pose));
    mechanism_ = kind_->create({settings_, calibration_, random, pose, floor});
}

Sample Disturber::disturb(const Sample& sample) {
    // Fresh noise on a row that was merely logged twice could be averaged away.
    if (sample == lastTruth_) return lastRelease_;
    if (!kind_->followsBody) {
        const auto tracked = std::ranges::find_if(sample.poses, &std::optional<Pose>::has_value);
        if (!mechanism_ && tracked != sample.poses.end()) start(**tracked);
    } else if (const std::optional<Pose>& head = sample.poses[Head]) {
        if (!mechanism_ || std::abs(head->position.y() - lastHeadHeight_) > impossibleStep) start(*head);
        lastHeadHeight_ = head->position.y();
    }
    lastTruth_ = lastRelease_ = sample;
    if (mechanism_) {
        mechanism_->disturb(lastRelease_);
    } else {
        lastRelease_.poses = {};
    }
    for (std::optional<Pose>& pose : lastRelease_.poses) {
        if (pose && !parts_.positions) pose->position.setZero();
        if (pose && !parts_.orientations) pose->orientation.setIdentity();
    }
    return lastRelease_;
}

double assumedFloor(double headY, double eyeHeight) {
    // Eyes are further below the typical height, when someone sits or stoops, than they are ever above it.
    return std::floor(headY - eyeHeight + 0.6);
}

bool disturbsOrientations(const DisturbSettings& settings) {
    const MechanismKind& kind = mechanismNamed(settings.mechanism);
    return kind.alwaysTurns || (settings.orientations && std::ranges::count(kind.settingKeys, "orientations") > 0);
}

}  // namespace sightline
