#include "privacy/release/dataset_release.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "core/files/saved_file.h"
#include "core/output/output_folder.h"
#include "core/process/version.h"
#include "privacy/audit/audit_report.h"
#include "privacy/audit/spread_work.h"
#include "privacy/defence/calibrate.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/motion/even_clock.h"
#include "privacy/release/event_logs.h"
#include "privacy/release/people_release.h"
#include "privacy/release/pseudonyms.h"

namespace sightline {
namespace {

constexpr const char* manifestFormat = "sightline-release";

/// On the release's clock, for a whole number of seconds, without its ends. It has no samples if nothing is left.
Trajectory trimmedToClock(const Recording& recording, const ReleaseSettings& settings, double start) {
    const Trajectory& truth = recording.trajectory;
    const double seconds = std::floor(truth.seconds() - start - settings.trimSeconds);
    if (seconds < 1) return {};
    // A clock that jumps by a day would otherwise fill the disk.
    constexpr double longestMeanStep = 2;
    if (seconds > longestMeanStep * static_cast<double>(truth.samples.size())) {
        throw InputError(fmt::format("{}: its {} rows span {:.0f} s, so an even clock would be nearly all invented",
                                     recording.name, truth.samples.size(), seconds));
    }
    return resampled(truth, start, static_cast<std::size_t>(seconds * settings.clockHz) + 1, settings.clockHz);
}

/// The settings that may be published: no seed, and no path or scene of the author's.
SettingList publicSettings(DisturbSettings& defence) {
    return without(defence.describeRelevant(), {"seed", "floor", "floors", "calibration"});
}

/// Writes the recordings and their events into a draft.
class ReleaseWriter {
public:
    ReleaseWriter(const ReleaseRequest& request, std::filesystem::path draft)
        : request_(request),
          draft_(std::move(draft)),
          calibration_(calibrationOf(request.defence)),
          logs_(request.raw, request.settings.events),
          tally_(request.defence) {}

    /// Returns the key of those that were released.
    ReleaseKey writeAll(std::vector<std::string>& notes, const Progress& progress) {
        Noise noise = request_.defence.seed ? Noise(*request_.defence.seed, {}) : Noise();
        ReleaseKey key = drawPseudonyms(request_.raw.sources, noise);
        for (KeyEntry& entry : key) entry.start = request_.settings.trimSeconds * noise.uniform(1, 2);
        // In the order of their new names, or the files' times would give the old order away.
        std::vector<std::size_t> order(key.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t source) -> const std::string& { return key[source].released; });
        const std::vector<Written> written =
            eachOf<Written>(static_cast<int>(order.size()), progress, "Releasing",
                            [&](int i) { return write(order[i], key[order[i]], progress); });
        ReleaseKey released;
        for (std::size_t i = 0; i < order.size(); ++i) {
            std::ranges::copy(written[i].notes, std::back_inserter(notes));
            eventColumns_.insert(written[i].eventColumns.begin(), written[i].eventColumns.end());
            events_ += written[i].events;
            if (written[i].isReleased) released.push_back(key[order[i]]);
        }
        if (released.empty()) throw InputError("no recording is left once its ends are trimmed. See --trim");
        std::ranges::copy(tally_.notes(request_.raw.synthetic), std::back_inserter(notes));
        return released;
    }

    [[nodiscard]] Json cost() const { return tally_.toJson(); }
    [[nodiscard]] Json events() const {
        return {{"logs", request_.settings.events}, {"columns", eventColumns_}, {"rows", events_}};
    }

private:
    struct Written {
        bool isReleased = false;
        std::vector<std::string> notes;
        std::vector<std::string> eventColumns;
        std::size_t events = 0;
    };

    Written write(std::size_t source, KeyEntry& entry, const Progress& progress) {
        const ReleaseSettings& settings = request_.settings;
        Dataset runs = request_.raw.read(source, progress);
        Written written;
        written.notes = runs.notes;
        Recording& recording = longestRun(runs);
        const std::string file = recording.files.at(0).relativePath;
        if (runs.recordings.size() > 1) written.notes.push_back(file + ": only its longest run is released");
        entry.original = recording.name;
        recording.trajectory = trimmedToClock(recording, settings, entry.start);
        if (std::ranges::none_of(allDevices, [&](Device device) { return recording.trajectory.tracks(device); })) {
            written.notes.push_back(file + ": left out, since nothing remains once its ends are trimmed");
            return written;
        }
        Disturbed disturbed = disturbRecording(recording, request_.defence, calibration_, progress);
        tally_.add(source, recording.trajectory, disturbed);
        writeDataset(draft_, {{makeRecording(entry.released, std::move(disturbed.trajectory))}, {}});
        for (const auto& [name, log] : logs_.of(source)) {
            const CarriedEvents events =
                carryEvents(log,
                            {recording.files[0].format.mapping, recording.startTime + entry.start,
                             recording.trajectory.seconds(), settings.clockHz, entry.label.person, entry.pseudonym},
                            settings.eventColumns);
            events.table.save(draft_ / "events" /
                              fmt::format("{}-{}.csv", entry.released, plainName(settings.events[name])));
            std::ranges::copy(events.columns, std::back_inserter(written.eventColumns));
            written.events += events.rows;
        }
        written.isReleased = true;
        return written;
    }

    const ReleaseRequest& request_;
    std::filesystem::path draft_;
    Calibration calibration_;
    EventLogs logs_;
    DisturbTally tally_;
    std::set<std::string> eventColumns_;
    std::size_t events_ = 0;
};

/// Audits the very files that will be published. Null if there are too few sessions.
Json auditDraft(const ReleaseRequest& request, const std::filesystem::path& draft, const ReleaseKey& key,
                ReleaseReport& report, const Progress& progress) {
    const DefenceFunction rehearsal = [&, defence = defenceOf(request.defence, progress)](Recording raw,
                                                                                          std::uint64_t seed) {
        raw.trajectory = trimmedToClock(raw, request.settings, request.settings.trimSeconds);
        return raw.trajectory.tracks(Head) ? defence(raw, seed) : Trajectory();
    };
    try {
        const AuditResult raw = audit({request.raw}, request.auditing, progress.part(0, 0.3));
        report.audited =
            audit({request.raw, rehearsal, openWithKey(draft, key, progress)}, request.auditing, progress.part(0.3, 1));
        return auditJson(raw, &*report.audited);
    } catch (const TooFewSessions& cause) {
        report.notes.push_back(fmt::format("the release is not audited: {}", cause.what()));
        return nullptr;
    }
}

}  // namespace

SettingList ReleaseSettings::describe() {
    return {Setting("clock", &clockHz, "Clock", "Every recording is resampled to this rate.").in("Hz").between(1, 1000),
            Setting("trim", &trimSeconds, "Trim",
                    "Between this and twice this is cut from the start, and at least this from the end.")
                .in("s")
                .between(0, 3600),
            Setting("events", &events, "Event logs",
                    "Words in the names of the logs to carry along, as in ButtonLog,HandGrabLog."),
            Setting("event_columns", &eventColumns, "Event columns",
                    "The logs' columns to keep. If not given, those that hold words.")
                .advanced(),
            Setting("table", &table, "Table of people", "A table with a row for each person, such as demographics."),
            Setting("columns", &columns, "Its columns", "Those to carry along, as in Age,Handedness."),
            Setting("key", &key, "Key",
                    "The file that undoes the pseudonyms. If not given, FOLDER-key.json beside the release.")
                .advanced(),
            Setting("audit", &audit, "Audit", "Attack the released files, and state the result in the manifest.")};
}

ReleaseReport releaseDataset(const ReleaseRequest& request, const Progress& progress) {
    const ReleaseSettings& settings = request.settings;
    ReleaseReport report{{}, request.raw.notes, settings.key.empty() ? usualKeyFile(request.out) : settings.key, {}};
    if (liesWithin(report.keyFile, request.out))
        throw InputError(report.keyFile, "the key must be kept outside the release");
    if (settings.table.empty() && !settings.columns.empty())
        throw InputError("--columns needs the --table that has them");
    request.rule.requireWritable(report.keyFile);
    std::optional<PeopleRelease> people;
    if (!settings.table.empty()) people.emplace(settings.table, settings.columns, request.raw.sources);
    OutputFolder folder(request.out, request.rule, OutputFolder::Kind::Recordings);

    ReleaseWriter writer(request, folder.draft());
    const double writing = settings.audit ? 0.15 : 1;
    const ReleaseKey key = writer.writeAll(report.notes, progress.part(0, writing));
    if (people) people->table(key, report.notes).save(folder.draft() / "people.csv");
    if (request.defence.seed)
        report.notes.emplace_back(
            "whoever guesses the seed can undo the pseudonyms and the noise. Leave --seed out of a real release");
    const Json audited =
        settings.audit ? auditDraft(request, folder.draft(), key, report, progress.part(writing, 1)) : Json();

    DisturbSettings defence = request.defence;
    Json manifest = versionedJson(manifestFormat, 1);
    manifest.update({{"sightline", version()},
                     {"synthetic", request.raw.synthetic},
                     {"layout", "SESSION_PERSON.csv: seconds, metres and x y z w quaternions in Unity's frame"},
                     {"method", toJson(publicSettings(defence))},
                     {"calibrated", !defence.calibration.empty()},
                     {"seeded_by", defence.seed ? "the author" : "the system"},
                     {"clock_hz", settings.clockHz},
                     {"trim_s", settings.trimSeconds},
                     {"events", writer.events()},
                     {"people_columns", people ? people->columnNames() : std::vector<std::string>()},
                     {"cost", writer.cost()},
                     {"audit", audited}});
    writeJsonFile(folder.draft() / manifestName, manifest);

    // An earlier release keeps its key until this one has taken its place.
    progress.throwIfCancelled();
    SavedFile keyFile(report.keyFile);
    keyFile.write(toText(toJson(key), 2));
    if (const std::size_t others = folder.commit(); others > 0)
        report.notes.push_back(fmt::format("the folder also holds {} files that are no part of the release", others));
    keyFile.commit();
    std::error_code ignored;
    permissions(report.keyFile, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write, ignored);
    request.rule.markAsOwn(report.keyFile);

    report.notes = foldNotes(report.notes);
    report.summary = writer.cost();
    report.summary.update({{"key", report.keyFile.string()}, {"audit", audited}});
    return report;
}

std::optional<DisturbSettings> defenceInManifest(const std::filesystem::path& folder, DisturbSettings floors) {
    std::error_code ignored;
    if (!is_regular_file(folder / manifestName, ignored)) return std::nullopt;
    const JsonNode root = JsonNode::read(folder / manifestName);
    // Another tool's release may have a manifest too.
    if (!root.json().is_object() || root.json().value("format", Json()) != manifestFormat) return std::nullopt;
    root.requireFormat(manifestFormat, 1);
    readSettings(root["method"], without(floors.describe(), {"calibration"}));
    // Someone else's file must not start a program of the user's.
    return mechanismNamed(floors.mechanism).create == nullptr ? std::nullopt : std::optional(floors);
}

}  // namespace sightline
