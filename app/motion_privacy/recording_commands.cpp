#include "app/motion_privacy/motion_commands.h"
#include "privacy/defence/release.h"
#include "privacy/recording/synthetic_walker.h"

namespace sightline {
namespace {

Json summaryJson(const Recording& recording) {
    const TrajectorySummary summary = summarize(recording.trajectory);
    Json names = Json::array();
    for (const Device device : summary.devices) names.push_back(deviceNames[device]);
    return {{"name", recording.name},
            {"layout", recording.files.front().format.mapping.name},
            {"poses", summary.poses},
            {"seconds", summary.seconds},
            {"rate_hz", summary.rateHz},
            {"devices", summary.devices.size()},
            {"device_names", names},
            {"incomplete_rows", summary.incompleteRows},
            {"repeated_rows", summary.repeatedRows},
            {"head_path_m", summary.headPath}};
}

}  // namespace

Json runInspect(Invocation& invocation) {
    std::filesystem::path input;
    ReadSettings reading;
    invocation.parse(
        SettingList{Setting("file", &input, "Recording", "A recording, or a folder of them.").positional().required()} +
        only(reading.describe(), {"mapping"}));
    const Dataset dataset = readDataset(input, reading.mapping(), invocation.progress());
    warnOfAll(invocation, dataset.notes);
    if (dataset.recordings.size() == 1) return summaryJson(dataset.recordings[0]);
    Json rows = Json::array();
    for (const Recording& recording : dataset.recordings) rows.push_back(summaryJson(recording));
    return {{"count", rows.size()}, {"recordings", rows}};
}

Json runSynthesize(Invocation& invocation) {
    std::filesystem::path out;
    int people = examplePeople;
    int sessions = exampleSessions;
    double seconds = exampleSeconds;
    invocation.parse({Setting("out", &out, "Folder", "Where the recordings go.").required(),
                      Setting("people", &people, "People", "Made-up people.").between(1, 1000),
                      Setting("sessions", &sessions, "Sessions", "Recordings of each.").between(1, 100),
                      Setting("seconds", &seconds, "Length", "Of each recording.").in("s").between(1, 36'000)});
    if (people * sessions * seconds > 200'000) throw InputError("the recordings may last at most 200,000 s in all");
    ReleaseTarget target({}, out, invocation.outputRule());
    const Dataset dataset = syntheticPopulation(people, sessions, seconds);
    warnOfAll(invocation, target.save(dataset, invocation.progress()));
    return {{"synthetic", true}, {"recordings", dataset.recordings.size()}};
}

}  // namespace sightline
