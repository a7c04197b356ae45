#include "privacy/defence/disturb_dataset.h"

#include <fmt/format.h>

#include <atomic>
#include <set>

#include "core/process/parallel.h"
#include "privacy/defence/calibrate.h"

namespace sightline {
namespace {

Trajectory disturbAll(const Trajectory& trajectory, Disturber& disturber) {
    Trajectory released{{}, trajectory.parts};
    released.samples.reserve(trajectory.samples.size());
    for (const Sample& sample : trajectory.samples) released.samples.push_back(disturber.disturb(sample));
    return released;
}

}  // namespace

Trajectory disturbTrajectory(const Trajectory& trajectory, const DisturbSettings& settings) {
    Disturber disturber(settings, trajectory.parts, calibrationOf(settings));
    return disturbAll(trajectory, disturber);
}

Dataset disturbDataset(const Dataset& dataset, const DisturbSettings& settings, const Progress& progress) {
    const Calibration calibration = calibrationOf(settings);
    std::vector<Disturber> disturbers;
    for (const Recording& recording : dataset.recordings) {
        if (mechanismNamed(settings.mechanism).followsBody && !recording.trajectory.tracks(Head)) {
            throw InputError(fmt::format("{}: {} needs the head's poses. If they are in another file, open the folder",
                                         recording.name, settings.mechanism));
        }
        const DisturbSettings own = settings.forRecording(recording.name);
        try {
            disturbers.emplace_back(own, recording.trajectory.parts, calibration);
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
