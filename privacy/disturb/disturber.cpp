#include "privacy/disturb/disturber.h"

#include <fmt/format.h>

#include <atomic>
#include <random>
#include <set>

#include "scene/support/parallel.h"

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

Trajectory disturbAll(const Trajectory& trajectory, Disturber& disturber) {
    Trajectory released{{}, trajectory.parts};
    released.samples.reserve(trajectory.samples.size());
    for (const Sample& sample : trajectory.samples) released.samples.push_back(disturber.disturb(sample));
    return released;
}

}  // namespace

Disturber::Disturber(const DisturbSettings& settings, PoseParts parts)
    : settings_(settings), parts_(parts), kind_(&mechanismNamed(settings.mechanism)) {
    if (!parts.positions && !disturbsOrientations(settings)) {
        throw InputError(
            fmt::format("the recording holds only orientations, which {} would release unchanged. "
                        "Use mask, or ar or gaussian with --orientations",
                        kind_->name));
    }
    if (!settings.calibration.empty()) calibration_ = loadCalibration(settings.calibration);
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

Trajectory disturbTrajectory(const Trajectory& trajectory, const DisturbSettings& settings) {
    Disturber disturber(settings, trajectory.parts);
    return disturbAll(trajectory, disturber);
}

Dataset disturbDataset(const Dataset& dataset, const DisturbSettings& settings, const Progress& progress) {
    std::vector<Disturber> disturbers;
    for (const Recording& recording : dataset.recordings) {
        if (mechanismNamed(settings.mechanism).followsBody && !recording.trajectory.tracks(Head)) {
            throw InputError(fmt::format("{}: {} needs the head's poses. If they are in another file, open the folder",
                                         recording.name, settings.mechanism));
        }
        const DisturbSettings own = settings.forRecording(recording.name);
        try {
            disturbers.emplace_back(own, recording.trajectory.parts);
        } catch (const InputError& error) {
            throw InputError(recording.name + ": " + error.what());
        }
    }
    Dataset released{std::vector<Recording>(dataset.recordings.size()), {}, dataset.synthetic};
    std::atomic<int> done = 0;
    parallelFor(static_cast<int>(disturbers.size()), [&](int i) {
        const Recording& truth = dataset.recordings[i];
        released.recordings[i] = {truth.name,  truth.scene, truth.person, disturbAll(truth.trajectory, disturbers[i]),
                                  truth.files, {}};
        progress.report(++done / static_cast<double>(disturbers.size()), "Disturbing");
    });
    std::vector<double> floors;
    for (const Disturber& disturber : disturbers) {
        if (disturber.guessedFloor()) floors.push_back(*disturber.guessedFloor());
    }
    // The synthetic walkers' floor is at 0, which is what is assumed.
    if (dataset.synthetic) floors.clear();
    released.notes = releaseNotes(settings, floors);
    return released;
}

bool disturbsOrientations(const DisturbSettings& settings) {
    const MechanismKind& kind = mechanismNamed(settings.mechanism);
    return kind.alwaysTurns || (settings.orientations && std::ranges::count(kind.settingKeys, "orientations") > 0);
}

std::vector<std::string> releaseNotes(const DisturbSettings& settings, const std::vector<double>& guessedFloors) {
    std::vector<std::string> notes;
    if (!guessedFloors.empty()) {
        notes.push_back(
            fmt::format("no floor was given, so it was taken to be at {} m. Give --floor or --floors if it is not",
                        fmt::join(std::set(guessedFloors.begin(), guessedFloors.end()), " or ")));
    }
    if (!disturbsOrientations(settings)) {
        notes.push_back(settings.mechanism +
                        " releases the true orientations, which are enough to recognise people by");
    }
    return notes;
}

}  // namespace sightline
