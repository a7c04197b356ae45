#include "app/motion_privacy/motion_commands.h"

#include <set>
#include "privacy/defence/release.h"
#include "privacy/recording/recording_folder.h"
#include "privacy/recording/synthetic_walker.h"

namespace sightline {
namespace {

Json summaryJson(const Recording& recording) {
    const TrajectorySummary summary = summarize(recording.trajectory);
    Json names = Json::array();
    for (const Device device : summary.devices) names.push_back(deviceNames[device]);
    Json json{{"name", recording.name}};
    if (!recording.person.empty()) json.update({{"person", recording.person}, {"session", recording.scene}});
    json.update({{"layout", recording.files.front().format.mapping.name},
                 {"poses", summary.poses},
                 {"seconds", summary.seconds},
                 {"rate_hz", summary.rateHz},
                 {"devices", summary.devices.size()},
                 {"device_names", names},
                 {"incomplete_rows", summary.incompleteRows},
                 {"repeated_rows", summary.repeatedRows},
                 {"head_path_m", summary.headPath}});
    return json;
}

}  // namespace

Json runInspect(Invocation& invocation) {
    std::filesystem::path input;
    ReadSettings reading;
    invocation.parse(
        SettingList{Setting("file", &input, "Recording", "A recording, or a folder of them.").positional().required()} +
        reading.describe());
    RecordingFolder folder(input, reading.mapping(), invocation.progress());
    Json result = Json::object();
    if (folder.sources().size() > 1) {
        try {
            folder.label(reading.names);
            result["found"] = folder.describePeople();
        } catch (const InputError& unclear) {
            invocation.warn(unclear.what());
        }
    }
    std::vector<Json> bySource(folder.sources().size());
    const auto describe = [&](std::size_t source, const Dataset& read) {
        for (const Recording& recording : read.recordings) bySource[source].push_back(summaryJson(recording));
    };
    warnOfAll(invocation, folder.forEach(describe, invocation.progress()));
    Json rows = Json::array();
    for (const Json& runs : bySource) rows.insert(rows.end(), runs.begin(), runs.end());
    if (rows.size() == 1) return rows[0];
    std::set<std::string> people;
    for (const RecordingSource& source : folder.sources()) people.insert(source.label.person);
    result.update({{"count", rows.size()},
                   {"people", result.contains("found") ? Json(people.size()) : Json()},
                   {"recordings", rows}});
    return result;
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
