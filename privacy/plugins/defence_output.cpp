// A defence that has already run, and has left a file for each recording under the same name.
#include <fmt/format.h>

#include <map>
#include <mutex>

#include "privacy/plugins/defence_sources.h"
#include "privacy/recording/device_files.h"
#include "privacy/recording/recording_folder.h"

namespace sightline {
namespace {

/// How many of their last folders and names two paths share.
int sharedEnding(const std::filesystem::path& one, const std::filesystem::path& other) {
    const auto first = std::make_reverse_iterator(one.end());
    return static_cast<int>(std::distance(
        first, std::mismatch(first, std::make_reverse_iterator(one.begin()), std::make_reverse_iterator(other.end()),
                             std::make_reverse_iterator(other.begin()))
                   .first));
}

std::optional<std::size_t> sourceNamed(const RecordingFolder& folder, const std::filesystem::path& name) {
    const std::optional<DeviceFileName> device = parseDeviceFileName(name);
    const std::filesystem::path stem = name.parent_path() / name.stem();
    std::optional<std::size_t> best;
    int longest = 0;
    for (std::size_t index = 0; index < folder.sources().size(); ++index) {
        const std::filesystem::path own = folder.sources()[index].name;
        const int shared = std::max(
            {sharedEnding(own, name), sharedEnding(own, stem), device ? sharedEnding(own, device->recording) : 0});
        if (shared == longest) best.reset();
        if (shared > longest) best = index;
        longest = std::max(longest, shared);
    }
    return best;
}

/// Listing a folder costs as much as reading many of its files, so the list is kept until it lacks one.
Dataset readMatching(const std::filesystem::path& path, const std::string& name, const Progress& progress) {
    static std::mutex mutex;
    static std::map<std::filesystem::path, std::shared_ptr<const RecordingFolder>> listed;
    std::unique_lock lock(mutex);
    std::shared_ptr<const RecordingFolder>& kept = listed[absolute(path)];
    std::optional<std::size_t> source = kept ? sourceNamed(*kept, name) : std::nullopt;
    if (!source) {
        kept = std::make_shared<const RecordingFolder>(absolute(path), std::nullopt, progress);
        source = sourceNamed(*kept, name);
    }
    if (!source) throw InputError(path, fmt::format("holds no one recording that is named like \"{}\"", name));
    const std::shared_ptr<const RecordingFolder> folder = kept;
    lock.unlock();
    return folder->read(*source, progress);
}

}  // namespace

Trajectory readDefenceOutput(const std::filesystem::path& folder, const std::string& recordingName,
                             const Trajectory& truth, const Progress& progress) {
    const Dataset runs = readMatching(folder, recordingName.substr(0, recordingName.rfind(" (run ")), progress);
    const Trajectory& stored = std::ranges::min_element(runs.recordings, {}, [&](const Recording& run) {
                                   return std::abs(run.trajectory.seconds() - truth.seconds());
                               })->trajectory;
    if (!stored.tracks(Head)) throw InputError(folder, fmt::format("its \"{}\" has no head", runs.recordings[0].name));
    if (stored.samples.size() == truth.samples.size()) return stored;
    if (std::abs(stored.seconds() - truth.seconds()) > 1) {
        throw InputError(folder,
                         fmt::format("its \"{}\" lasts {:.1f} s, and the true one {:.1f} s, so they cannot be matched",
                                     runs.recordings[0].name, stored.seconds(), truth.seconds()));
    }
    // On another clock, each true row gets the latest released one.
    Trajectory held = truth;
    for (Sample& sample : held.samples) {
        sample.poses = std::prev(std::ranges::upper_bound(stored.samples, sample.time, {}, &Sample::time))->poses;
    }
    return held;
}

}  // namespace sightline
