#include "privacy/audit/lineup.h"

#include <fmt/format.h>

#include <numeric>

#include "core/files/json.h"
#include "privacy/audit/spread_work.h"

namespace sightline {
namespace {

/// All the versions of one source.
struct SourceReport {
    std::vector<std::vector<Windows>> versions;
    std::vector<DisturbanceCost> costs;
    std::vector<std::string> notes;
};

void pack(Packer& packer, const SourceReport& report) {
    packer.putNumber(report.versions.size());
    for (const std::vector<Windows>& views : report.versions) {
        packer.putNumber(views.size());
        for (const Windows& windows : views)
            packer.put(windows.ends).put(std::span(windows.values.data(), windows.values.size()));
    }
    Json costs = Json::array();
    for (const DisturbanceCost& cost : report.costs) costs.push_back(toJson(cost));
    packer.put(toText({costs, Json(report.notes)}));
}

void unpack(Unpacker& unpacker, SourceReport& report) {
    report.versions.resize(unpacker.takeNumber());
    for (std::vector<Windows>& views : report.versions) {
        views.resize(unpacker.takeNumber());
        for (Windows& windows : views) {
            windows.ends = unpacker.take<std::vector<double>>();
            const auto values = unpacker.take<std::vector<float>>();
            const Eigen::Index rows = std::ssize(windows.ends);
            if (rows > 0) windows.values = WindowTable::Map(values.data(), rows, std::ssize(values) / rows);
        }
    }
    const Json rest = Json::parse(unpacker.take<std::string>());
    for (const Json& cost : rest[0]) report.costs.push_back(costFromJson(cost));
    report.notes = rest[1].get<std::vector<std::string>>();
}

/// How one edition is made, and what it is for.
struct Version {
    /// Empty: the recording as it was read.
    std::optional<std::uint64_t> seed = {};
    bool tested = false;
    bool firstTested = false;
    bool rehearsed = false;
    bool raw = false;

    [[nodiscard]] bool isSeenBy(const AuditAttacker& attacker) const {
        return firstTested || (tested && !attacker.bySecond) ||
               (rehearsed && attacker.knowledge == Knowledge::Informed) ||
               (raw && attacker.knowledge == Knowledge::Oblivious);
    }
};

std::vector<Version> versionsOfRaw(const AuditPlan& plan) {
    const AuditCase& subject = plan.subject;
    if (!subject.defence && !subject.released) return {{.tested = true, .firstTested = true}};
    const auto anyoneIs = [&](Knowledge knowledge) {
        return std::ranges::count(plan.attackers, knowledge, &AuditAttacker::knowledge) > 0;
    };
    const int tested = subject.released ? 0 : plan.settings.seeds;
    // A tested edition serves for rehearsal too: the session under test is never learned from.
    const int rehearsed = anyoneIs(Knowledge::Informed) ? plan.settings.rehearsals : 0;
    std::vector<Version> versions;
    versions.reserve(std::max(tested, rehearsed) + 1);
    for (int i = 0; i < std::max(tested, rehearsed); ++i)
        versions.push_back({plan.settings.seed + i, i < tested, i == 0 && tested > 0, i < rehearsed});
    if (anyoneIs(Knowledge::Oblivious)) versions.push_back({.raw = true});
    return versions;
}

SourceReport describeSource(const AuditPlan& plan, Dataset runs, const std::vector<Version>& versions,
                            const Progress& progress) {
    SourceReport report{{}, {}, std::move(runs.notes)};
    const Recording& recording = longestRun(runs);
    for (const Version& version : versions) {
        const Trajectory defended = version.seed ? plan.subject.defence(recording, *version.seed) : Trajectory();
        const Trajectory& seen = version.seed ? defended : recording.trajectory;
        if (version.tested && !plan.subject.released && seen.samples.size() == recording.trajectory.samples.size())
            report.costs.push_back(measureCost(recording.trajectory, seen));
        std::vector<bool> needed(plan.views.size());
        needed[0] = version.firstTested;
        for (const AuditAttacker& attacker : plan.attackers) {
            if (version.isSeenBy(attacker)) needed[plan.viewOf(attacker)] = true;
        }
        std::vector<Windows>& views = report.versions.emplace_back(plan.views.size());
        for (std::size_t view = 0; view < views.size(); ++view) {
            progress.throwIfCancelled();
            if (needed[view]) views[view] = plan.views[view].describe(seen);
        }
        if (version.firstTested && views[0].ends.empty())
            report.notes.push_back(
                fmt::format("{}: too short to be audited",
                            recording.files.empty() ? recording.name : recording.files[0].relativePath.string()));
    }
    return report;
}

/// The mean of each column's finite values over some recordings, each of which counts alike.
class ColumnMeans {
public:
    void add(const WindowTable& windows) {
        if (windows.rows() == 0) return;
        if (recordings_++ == 0) sums_ = counts_ = Eigen::ArrayXd::Zero(windows.cols());
        const auto present = windows.array().isFinite();
        const auto rows = static_cast<double>(windows.rows());
        sums_ += present.select(windows.array(), 0).cast<double>().colwise().sum().transpose() / rows;
        counts_ += present.cast<double>().colwise().sum().transpose() / rows;
    }

    [[nodiscard]] int recordings() const { return recordings_; }
    [[nodiscard]] Eigen::RowVectorXf means() const { return (sums_ / counts_).cast<float>().transpose(); }

private:
    Eigen::ArrayXd sums_;
    Eigen::ArrayXd counts_;
    int recordings_ = 0;
};

void centreSessions(Edition& edition, std::size_t view) {
    // With fewer, a session's mean is more the people's own than the scene's.
    constexpr int fewestToCentre = 6;
    std::map<int, ColumnMeans> sessions;
    ColumnMeans all;
    for (const SeenRecording& seen : edition) {
        sessions[seen.session].add(seen.windows[view].values);
        all.add(seen.windows[view].values);
    }
    for (SeenRecording& seen : edition) {
        WindowTable& values = seen.windows[view].values;
        if (values.rows() == 0) continue;
        const ColumnMeans& own = sessions[seen.session];
        values.rowwise() -= (own.recordings() >= fewestToCentre ? own : all).means();
        values = values.array().isFinite().select(values, 0);
    }
}

void addEditions(Lineup& lineup, const AuditPlan& plan, const RecordingSet& set, const std::vector<Version>& versions,
                 const std::function<bool(int)>& belongs, const Progress& progress) {
    if (versions.empty()) return;
    Edition blank;
    for (int source = 0; source < std::ssize(set.sources); ++source) {
        const RecordingLabel& label = set.sources[source].label;
        const auto person = plan.personNumbers.find(label.person);
        if (person != plan.personNumbers.end() && belongs(person->second))
            blank.push_back({source, person->second, plan.sessions.of(label), {}});
    }
    std::vector<SourceReport> reports = spreadWork<SourceReport>(
        plan.subject.cluster, static_cast<int>(blank.size()), progress, "Studying recordings",
        [&](int i) { return describeSource(plan, set.read(blank[i].source, progress), versions, progress); });
    for (std::size_t version = 0; version < versions.size(); ++version) {
        const int index = static_cast<int>(lineup.editions.size());
        if (versions[version].tested) lineup.tested.push_back(index);
        if (versions[version].rehearsed) lineup.rehearsed.push_back(index);
        if (versions[version].raw) lineup.raw.push_back(index);
        Edition& edition = lineup.editions.emplace_back(blank);
        for (std::size_t i = 0; i < blank.size(); ++i) edition[i].windows = std::move(reports[i].versions[version]);
        for (std::size_t view = 0; view < plan.views.size(); ++view) {
            progress.throwIfCancelled();
            centreSessions(edition, view);
        }
    }
    for (SourceReport& report : reports) {
        std::ranges::move(report.costs, std::back_inserter(lineup.costs));
        std::ranges::move(report.notes, std::back_inserter(lineup.notes));
    }
}

}  // namespace

std::size_t AuditPlan::viewOf(const AuditAttacker& attacker) const {
    return std::ranges::find(views, attacker.view.name, &View::name) - views.begin();
}

Lineup describeLineup(const AuditPlan& plan, const std::function<bool(int person)>& belongs, const Progress& progress) {
    Lineup lineup;
    const std::optional<RecordingSet>& released = plan.subject.released;
    const double releasedShare = released ? 0.3 : 0;
    if (released) {
        addEditions(lineup, plan, *released, {{.tested = true, .firstTested = true}}, belongs,
                    progress.part(0, releasedShare));
    }
    addEditions(lineup, plan, plan.subject.raw, versionsOfRaw(plan), belongs, progress.part(releasedShare, 1));
    return lineup;
}

}  // namespace sightline
