#include "privacy/attack/cohort.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/process/parallel.h"
#include "privacy/attack/classifier.h"
#include "privacy/defence/recording_set.h"
#include "privacy/motion/even_clock.h"

namespace sightline {
namespace {

bool isMostlyTracked(const Trajectory& trajectory, Device device) {
    const auto tracked = std::ranges::count_if(trajectory.samples,
                                               [device](const Sample& each) { return each.poses[device].has_value(); });
    return 4 * tracked >= 3 * std::ssize(trajectory.samples);
}

/// The devices and parts that most recordings have, so that one head-only file does not blind the attacker, and hands
/// that come and go do not cost it the head's rows.
Channels commonChannels(const Dataset& dataset) {
    const auto most = [&](const auto& has) {
        return 2 * std::ranges::count_if(dataset.recordings, has, &Recording::trajectory) >=
               std::ssize(dataset.recordings);
    };
    Channels channels;
    for (const Device device : allDevices) {
        if (most([device](const Trajectory& each) {
                return device == Head ? each.tracks(Head) : isMostlyTracked(each, device);
            }))
            channels.devices.push_back(device);
    }
    if (channels.devices.empty() || channels.devices.front() != Head)
        throw InputError("an attack needs the head's poses");
    channels.parts = {most([](const Trajectory& each) { return each.parts.positions; }),
                      most([](const Trajectory& each) { return each.parts.orientations; })};
    return channels;
}

/// At the paper's rate, so that a window lasts a second whatever the recording's.
std::vector<const Sample*> completeRows(const Trajectory& trajectory, const Channels& channels) {
    std::vector<const Sample*> rows = evenRows(trajectory, windowPoses);
    std::erase_if(rows, [&](const Sample* row) {
        return std::ranges::any_of(channels.devices, [&](Device device) { return !row->poses[device]; });
    });
    return rows;
}

/// Where people do not share their scenes' names, as with dates, each person's nth recording counts as session n.
std::vector<std::string> sceneOfEach(const Dataset& dataset) {
    const std::vector<RecordingSource> sources = recordingSetOf(dataset).sources;
    const SessionNumbers sessions(sources);
    std::vector<std::string> scenes;
    scenes.reserve(sources.size());
    for (const RecordingSource& source : sources)
        scenes.push_back(sessions.namesAreShared() ? source.label.scene
                                                   : fmt::format("session {}", sessions.of(source.label) + 1));
    return scenes;
}

/// Shorter first, which puts 2 before 10.
bool comesBefore(const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
}

std::vector<std::string> distinctNames(const std::vector<std::string>& names) {
    const std::set<std::string, decltype(&comesBefore)> ordered(names.begin(), names.end(), comesBefore);
    return {ordered.begin(), ordered.end()};
}

/// −1 if it is not there.
int indexOfName(const std::vector<std::string>& names, const std::string& name) {
    const auto found = std::ranges::lower_bound(names, name, comesBefore);
    return found != names.end() && *found == name ? static_cast<int>(found - names.begin()) : -1;
}

Cohort gather(const Dataset& dataset, const Cohort* known) {
    Cohort cohort;
    cohort.channels = known != nullptr ? known->channels : commonChannels(dataset);
    const std::vector<std::string> scenes = sceneOfEach(dataset);
    std::vector<std::vector<const Sample*>> rows(scenes.size());
    parallelFor(static_cast<int>(rows.size()),
                [&](int i) { rows[i] = completeRows(dataset.recordings[i].trajectory, cohort.channels); });

    std::vector<std::string> people;
    std::map<std::string, std::vector<std::size_t>> byScene;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Recording& recording = dataset.recordings[i];
        if (rows[i].size() < windowPoses) {
            cohort.notes.push_back(
                fmt::format("{} is left out: it has fewer than {} complete rows", recording.name, 2 * windowPoses));
        } else if (known != nullptr && indexOfName(known->people, recording.person) < 0) {
            cohort.notes.push_back(recording.name + " is left out: the attacker has no recording of that person");
        } else {
            people.push_back(recording.person);
            byScene[scenes[i]].push_back(i);
        }
    }
    cohort.people = known != nullptr ? known->people : distinctNames(people);
    if (distinctNames(people).size() < 2) {
        throw InputError(fmt::format("an attack needs recordings of at least two people{}, each with {} complete rows",
                                     known != nullptr ? " who are in both folders" : "", 2 * windowPoses));
    }
    cohort.scenes = known != nullptr ? known->scenes : distinctNames(scenes);
    for (const auto& [scene, members] : byScene) {
        std::vector<const Trajectory*> trajectories;
        for (const std::size_t i : members) trajectories.push_back(&dataset.recordings[i].trajectory);
        const Eigen::Vector3d centre = medianHeadPosition(trajectories);
        for (const std::size_t i : members) {
            cohort.tracks.push_back({std::move(rows[i]), centre,
                                     indexOfName(cohort.people, dataset.recordings[i].person),
                                     indexOfName(cohort.scenes, scene)});
        }
    }
    return cohort;
}

}  // namespace

Cohort makeCohort(const Dataset& dataset) {
    return gather(dataset, nullptr);
}

Cohort makeCohortLike(const Dataset& dataset, const Cohort& known) {
    return gather(dataset, &known);
}

}  // namespace sightline
