#include "privacy/defence/recording_set.h"

namespace sightline {

RecordingSet recordingSetOf(RecordingFolder folder) {
    const auto shared = std::make_shared<const RecordingFolder>(std::move(folder));
    return {shared->sources(),
            [shared](std::size_t source, const Progress& progress) { return shared->read(source, progress); },
            shared->root(), shared->otherTables(), shared->notes()};
}

RecordingSet recordingSetOf(const Dataset& dataset) {
    RecordingSet set;
    set.synthetic = dataset.synthetic;
    for (const Recording& recording : dataset.recordings)
        set.sources.push_back({recording.name, {}, {.person = recording.person, .scene = recording.scene}});
    set.read = [&dataset](std::size_t source, const Progress&) {
        return Dataset{{dataset.recordings.at(source)}, {}, dataset.synthetic};
    };
    return set;
}

RecordingSet openLabelled(const std::filesystem::path& path, const ReadSettings& reading, const Progress& progress) {
    RecordingFolder folder(path, reading.mapping(), progress);
    folder.label(reading.names);
    return recordingSetOf(std::move(folder));
}

std::string describePeople(const RecordingSet& set) {
    std::vector<RecordingLabel> labels(set.sources.size());
    std::ranges::transform(set.sources, labels.begin(), &RecordingSource::label);
    return describePeople(labels);
}

Recording& longestRun(Dataset& runs) {
    return *std::ranges::max_element(runs.recordings, {},
                                     [](const Recording& run) { return run.trajectory.seconds(); });
}

SessionNumbers::SessionNumbers(const std::vector<RecordingSource>& sources) {
    std::map<std::string, int> byName;
    for (const RecordingSource& source : sources) {
        numbers_[{source.label.person, source.label.scene}];
        byName[source.label.scene];
    }
    shared_ = 2 * byName.size() <= numbers_.size();
    int next = 0;
    for (auto& [name, number] : byName) number = next++;
    std::map<std::string, int> countOfPerson;
    for (auto& [label, number] : numbers_) number = shared_ ? byName[label.second] : countOfPerson[label.first]++;
}

}  // namespace sightline
