#include "app/python/engine/recordings.h"
#include "core/base/notice.h"
#include "core/output/output_rule.h"
#include "privacy/audit/audit_report.h"
#include "privacy/defence/calibrate.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/recording/synthetic_walker.h"

namespace sightline::python {
namespace {

py::list listOf(const Dataset& dataset) {
    py::list recordings;
    for (const Recording& recording : dataset.recordings) recordings.append(toPython(recording));
    return recordings;
}

py::list readRecordings(const std::string& path, bool labelled, const py::dict& keywords) {
    ReadSettings reading;
    assign(reading.describe(), keywords);
    Dataset dataset;
    runInterruptibly([&](const Progress& progress) {
        dataset = labelled ? readLabelledDataset(path, reading, progress)
                           : Dataset{{readRecording(path, reading.mapping(), progress)}, {}};
        std::ranges::for_each(labelled ? dataset.notes : dataset.recordings[0].notes, notify);
    });
    return listOf(dataset);
}

void writeRecording(const std::string& path, const py::object& given, bool overwrite) {
    const Recording recording = recordingOf(given);
    runInterruptibly([&](const Progress&) {
        const OutputRule rule{.command = "write_recording", .overwrite = overwrite};
        rule.requireWritable(path);
        writeRecordingFile(path, recording.trajectory, recording.files[0]);
        rule.markAsOwn(path);
    });
}

py::list syntheticPeople(int people, int sessions, double seconds) {
    if (people < 1 || sessions < 1 || !(seconds >= 1 && seconds * people * sessions <= 200'000)) {
        throw InputError("give at least one person, session and second, and at most 200,000 s in all");
    }
    Dataset dataset;
    runInterruptibly([&](const Progress&) { dataset = syntheticPopulation(people, sessions, seconds); });
    return listOf(dataset);
}

py::object disturbOne(const py::object& given, const py::dict& keywords) {
    DisturbSettings settings;
    assign(settings.describe(), keywords);
    Dataset dataset{{recordingOf(given)}, {}};
    runInterruptibly([&](const Progress& progress) {
        dataset = disturbDataset(dataset, settings, progress);
        std::ranges::for_each(dataset.notes, notify);
    });
    return toPython(dataset.recordings[0]);
}

py::object costOf(const py::object& truth, const py::object& released) {
    const Trajectory before = recordingOf(truth).trajectory;
    const Trajectory after = recordingOf(released).trajectory;
    if (before.samples.size() != after.samples.size())
        throw InputError("the recordings differ in their number of rows");
    return python::toPython(toJson(measureCost(before, after)));
}

/// A fitted estimator, which any thread may drop.
std::shared_ptr<py::object> shared(py::object object) {
    return {new py::object(std::move(object)), [](py::object* held) {
                const py::gil_scoped_acquire locked;
                delete held;
            }};
}

py::object tableOf(const WindowTable& windows) {
    return arrayOf(windows.data(), "float32", {windows.rows(), windows.cols()});
}

AuditLearner learnerOf(const py::handle& estimator) {
    return {"estimator", [estimator](const Examples& examples) -> Scorer {
                const std::vector<int> labels = examples.labels();
                const py::gil_scoped_acquire locked;
                const auto scorer = shared(py::module_::import("sightline.motion")
                                               .attr("_fit")(estimator, tableOf(examples.windows),
                                                             arrayOf(labels.data(), "int32", {std::ssize(labels)})));
                return [scorer, people = examples.people](const WindowTable& windows) -> WindowTable {
                    const py::gil_scoped_acquire lockedAgain;
                    const Array scores((*scorer)(tableOf(windows)), "float32", {windows.rows(), people},
                                       "the attacker's scores");
                    WindowTable table = WindowTable::Map(scores.items<float>().data(), windows.rows(), people);
                    if (!table.allFinite()) throw InputError("the attacker gave a score that is NaN or infinite");
                    return table;
                };
            }};
}

/// Our libtorch must stay out of a process that may hold PyTorch.
std::vector<AuditAttacker> attackersWith(const py::object& estimator) {
    std::vector<AuditAttacker> attackers = auditAttackers();
    std::erase_if(attackers, [](const AuditAttacker& each) { return each.needsTorch; });
    if (estimator.is_none()) return attackers;
    for (const Knowledge knowledge : {Knowledge::Adaptive, Knowledge::Informed}) {
        attackers.push_back({.name = knowledge == Knowledge::Adaptive ? "own" : "own-informed",
                             .summary = "Your estimator, on the profile",
                             .view = profileView(),
                             .learners = {learnerOf(estimator)},
                             .knowledge = knowledge});
    }
    return attackers;
}

/// Recordings as a path, or as a list that is copied in.
class GivenRecordings {
public:
    explicit GivenRecordings(const py::object& given) {
        if (py::isinstance<py::str>(given)) {
            path_ = given.cast<std::string>();
        } else if (!given.is_none()) {
            for (const py::handle recording : given) dataset_.recordings.push_back(recordingOf(recording));
        }
    }

    [[nodiscard]] RecordingSet open(const ReadSettings& reading, const Progress& progress) const {
        return path_.empty() ? recordingSetOf(dataset_) : openLabelled(path_, reading, progress);
    }

private:
    std::filesystem::path path_;
    Dataset dataset_;
};

struct AuditKeywords {
    DisturbSettings disturb;
    AuditSettings audit;
    ReadSettings reading;

    SettingList describe() {
        std::vector<std::string> names;
        for (const AuditAttacker& attacker : attackersWith(py::ellipsis())) names.push_back(attacker.name);
        const SettingList chosen{
            Setting("attackers", &audit.attackers, "Attackers", "Only these. Your estimator is own and own-informed.")
                .oneOf(names)};
        return without(audit.describe(), {"attackers"}) + chosen + without(disturb.describe(), {"seed"}) +
               reading.describe();
    }
};

py::object auditRecordings(const py::object& raw, const py::object& defence, const py::object& estimator,
                           const py::object& released, const py::dict& keywords) {
    AuditKeywords settings;
    assign(settings.describe(), keywords);
    const GivenRecordings rawRecordings(raw);
    const GivenRecordings releasedRecordings(released);
    const bool hasRelease = !released.is_none();
    const std::vector<AuditAttacker> attackers = attackersWith(estimator);
    DefenceFunction defend;
    if (!defence.is_none()) {
        defend = [function = py::handle(defence)](const Recording& truth, std::uint64_t seed) {
            return callDefence(function, truth, seed);
        };
    } else if (!hasRelease || keywords.contains("mechanism")) {
        defend = defenceOf(settings.disturb);
    }
    Json report;
    runInterruptibly([&](const Progress& progress) {
        AuditCase subject{.raw = rawRecordings.open(settings.reading, progress), .attackers = attackers};
        const AuditResult before = audit(subject, settings.audit, progress);
        subject.defence = defend;
        if (hasRelease) subject.released = releasedRecordings.open(settings.reading, progress);
        const AuditResult after = audit(subject, settings.audit, progress);
        std::ranges::for_each(after.notes, notify);
        report = auditJson(before, &after);
    });
    return python::toPython(report);
}

}  // namespace

void bindMotion(py::module_& module) {
    module.def("read_recordings", readRecordings);
    module.def("write_recording", writeRecording);
    module.def("synthetic_people", syntheticPeople);
    module.def("disturb", disturbOne);
    module.def("cost", costOf);
    module.def("audit", auditRecordings);
    module.attr("read_settings") = describeSettings(ReadSettings().describe());
    module.attr("disturb_settings") = describeSettings(DisturbSettings().describe());
    module.attr("audit_settings") = describeSettings(AuditKeywords().describe());
}

}  // namespace sightline::python
