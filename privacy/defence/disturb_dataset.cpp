#include "privacy/defence/disturb_dataset.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <atomic>
#include <set>

#include "core/files/json.h"
#include "core/process/parallel.h"
#include "privacy/defence/calibrate.h"
#include "privacy/plugins/own_defence.h"

namespace sightline {
namespace {

Trajectory disturbAll(const Trajectory& trajectory, Disturber& disturber) {
    Trajectory released{{}, trajectory.parts};
    released.samples.reserve(trajectory.samples.size());
    for (const Sample& sample : trajectory.samples) released.samples.push_back(disturber.disturb(sample));
    return released;
}

}  // namespace

Trajectory disturbTrajectory(const Trajectory& trajectory, const DisturbSettings& settings, const Progress& progress) {
    if (mechanismNamed(settings.mechanism).create == nullptr) return runOwnDefence(settings, {}, trajectory, progress);
    Disturber disturber(settings, trajectory.parts, calibrationOf(settings));
    return disturbAll(trajectory, disturber);
}

DeviceSet devicesOf(const TableFormat& format) {
    DeviceSet devices{};
    for (const Device device : allDevices) devices[device] = !format.mapping.devices[device].empty();
    return devices;
}

Disturbed disturbRecording(const Recording& recording, const DisturbSettings& settings, const Calibration& calibration,
                           const Progress& progress) {
    if (mechanismNamed(settings.mechanism).followsBody && !recording.trajectory.tracks(Head)) {
        throw InputError(fmt::format("{}: {} needs the head's poses. If they are in another file, open the folder",
                                     recording.name, settings.mechanism));
    }
    DeviceSet devices{};
    for (const RecordingFile& file : recording.files) {
        for (const Device device : allDevices)
            devices[device] = devices[device] || file.namedHand == device || devicesOf(file.format)[device];
    }
    const DisturbSettings own = settings.forRecording(recording.name);
    if (mechanismNamed(own.mechanism).create == nullptr)
        return {runOwnDefence(own, recording.name, recording.trajectory, progress), {}, {}};
    try {
        Disturber disturber(own, recording.trajectory.parts, calibration, devices);
        return {disturbAll(recording.trajectory, disturber), disturber.guessedFloor(), disturber.goalBits()};
    } catch (const InputError& error) {
        throw InputError(recording.name + ": " + error.what());
    }
}

Dataset disturbDataset(const Dataset& dataset, const DisturbSettings& settings, const Progress& progress) {
    const Calibration calibration = calibrationOf(settings);
    const std::size_t count = dataset.recordings.size();
    Dataset released{std::vector<Recording>(count), {}, dataset.synthetic};
    std::vector<std::optional<double>> guesses(count);
    std::atomic<int> done = 0;
    parallelFor(static_cast<int>(count), [&](int i) {
        const Recording& truth = dataset.recordings[i];
        Disturbed disturbed = disturbRecording(truth, settings, calibration, progress);
        guesses[i] = disturbed.guessedFloor;
        released.recordings[i] = {truth.name,  truth.scene, truth.person, std::move(disturbed.trajectory),
                                  truth.files, {}};
        progress.report(++done / static_cast<double>(count), "Disturbing");
    });
    std::vector<double> floors;
    for (const std::optional<double>& guess : guesses) {
        if (guess && !dataset.synthetic) floors.push_back(*guess);
    }
    released.notes = releaseNotes(settings, floors);
    return released;
}

void DisturbTally::add(std::size_t order, const Trajectory& truth, const Disturbed& disturbed) {
    const Entry entry{measureCost(truth, disturbed.trajectory), truth.seconds(), disturbed.goalBits,
                      disturbed.guessedFloor, privacyBudget(settings_, truth)};
    const std::lock_guard lock(mutex_);
    entries_.emplace(order, entry);
}

Json DisturbTally::toJson() const {
    MeanCost cost;
    MeanOfPresent bitsPerSecond;
    std::optional<PrivacyBudget> largest;
    for (const auto& [order, entry] : entries_) {
        cost.add(entry.cost);
        if (entry.goalBits && entry.seconds > 0) bitsPerSecond.add(*entry.goalBits / entry.seconds);
        if (entry.budget && (!largest || entry.budget->wholeRecording > largest->wholeRecording))
            largest = entry.budget;
    }
    Json json{{"mechanism", settings_.mechanism}, {"recordings", entries_.size()}};
    json.update(sightline::toJson(cost.mean()));
    if (const std::optional<double> bits = bitsPerSecond.mean()) json["goal_bits_per_second"] = *bits;
    if (largest)
        json.update({{"epsilon_per_sample", largest->perSample}, {"epsilon_recording", largest->wholeRecording}});
    return json;
}

std::vector<std::string> DisturbTally::notes(bool synthetic) const {
    std::vector<double> floors;
    for (const auto& [order, entry] : entries_) {
        if (entry.guessedFloor && !synthetic) floors.push_back(*entry.guessedFloor);
    }
    return releaseNotes(settings_, floors);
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
