#include "widgets/privacy/privacy_workspace.h"

#include <fmt/format.h>

#include <QDir>
#include <QMessageBox>
#include <set>

#include "privacy/attack/defence_trial.h"
#include "privacy/defence/release.h"
#include "privacy/plugins/own_defence.h"
#include "privacy/recording/synthetic_walker.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"
#include "widgets/privacy/outcomes_view.h"
#include "widgets/privacy/release_dialog.h"
#include "widgets/privacy/signal_panel.h"
#include "widgets/privacy/walk_recorder.h"

namespace sightline {
namespace {

bool isFolder(const std::filesystem::path& path) {
    return QFileInfo(path).isDir();
}

DisturbSettings withMechanism(DisturbSettings settings, const std::string& mechanism) {
    settings.mechanism = mechanism;
    return settings;
}

/// Read anew, so that the people are those of the pattern as it is now.
RecordingSet recordingsOf(const PrivacySetup& setup, const Dataset& example, const Progress& progress) {
    return setup.source.empty() ? recordingSetOf(example) : openLabelled(setup.source, setup.reading, progress);
}

}  // namespace

PrivacyWorkspace::PrivacyWorkspace()
    : summary_(plainLabel({}, TextRole::Hint)),
      notes_(plainLabel({}, TextRole::Hint)),
      signalPanel_(new SignalPanel),
      outcomes_(new OutcomesView(signalPanel_)) {
    summary_->setObjectName("dataset");
    notes_->setObjectName("notes");
    // A long path must not widen the controls.
    for (QLabel* label : {summary_, notes_}) label->setMinimumWidth(1);
    arrange(column({makeRecordingsCard(), makeDefenceCard(), makeAuditCard(), notes_, nullptr}), outcomes_);
    connect(outcomes_, &OutcomesView::chosen, this, [this](DisturbSettings defence) {
        defence.seed = setup_.defence.seed;
        setup_.defence = defence;
        defenceForm_->refresh();
        defenceChanged();
    });
    for (Job* job : {&opening_, &auditing_, &releasing_})
        connect(job, &Job::runningChanged, this, &PrivacyWorkspace::updateButtons);
    defenceChanged();
    openExample();
}

QWidget* PrivacyWorkspace::makeRecordingsCard() {
    const auto action = [this](QPushButton* made, const std::function<void()>& work) {
        connect(made, &QPushButton::clicked, this, work);
        return made;
    };
    remap_ = action(button("Columns…", {}, "Say which columns hold the poses, and in which units and axes."),
                    [this] { remap(); });
    namesForm_ = new SettingsForm(only(setup_.reading.describe(), {"names"}));
    connect(namesForm_, &SettingsForm::changed, this, &PrivacyWorkspace::namesChanged);
    QWidget* opening = row({action(button("Folder…", "open", "Open every recording below a folder."),
                                   [this] { openPath(askFolder(this, "Open a folder of recordings")); }),
                            action(button("File…", "open", "Open one recording."), [this] {
                                const std::filesystem::path file =
                                    askOpenFile(this, "Open a recording", recordingFilter);
                                if (!file.empty() && mayDropOutcomes())
                                    openDataset(this, opening_, file, setup_.reading.mappingFile, whenOpened(file));
                            })});
    QWidget* making =
        row({action(button("Example", {}, "Made-up people with made-up habits."), [this] { openExample(); }),
             action(button("Record a walk…", {}, "Walk through a world with the keyboard and mouse."),
                    [this] { recordWalk(); })});
    return card("Recordings", column({summary_, opening, making, remap_, namesForm_, new JobBar(opening_)}));
}

QWidget* PrivacyWorkspace::makeDefenceCard() {
    defenceForm_ = new SettingsForm(setup_.defence.describe());
    connect(defenceForm_, &SettingsForm::changed, this, &PrivacyWorkspace::defenceChanged);
    release_ = button("Release…", "save", "Save the recordings in a form that is fit to publish.");
    connect(release_, &QPushButton::clicked, this, &PrivacyWorkspace::askToRelease);
    return card("Defence", column({defenceForm_, release_, new JobBar(releasing_)}));
}

QWidget* PrivacyWorkspace::makeAuditCard() {
    QPushButton* one =
        primaryButton("Audit", "play", "Apply this defence, and let every attacker try to recognise people.");
    QPushButton* all = button("Compare all", {}, "Audit the raw recordings and every mechanism.");
    connect(one, &QPushButton::clicked, this, [this] { runAudits({setup_.defence}); });
    connect(all, &QPushButton::clicked, this, [this] {
        std::vector<std::optional<DisturbSettings>> defences{std::nullopt};
        for (const std::string& name : defenceNames()) {
            if (name != setup_.defence.mechanism) defences.emplace_back(withMechanism(setup_.defence, name));
        }
        defences.emplace_back(setup_.defence);
        runAudits(defences);
    });
    auditButtons_ = row({one, all});
    // The defence's form has a seed too, and the audit's matters little.
    auditForm_ = new SettingsForm(without(setup_.auditing.describe(), {"seed"}));
    return card("Attackers", column({auditForm_, auditButtons_, new JobBar(auditing_)}));
}

QString PrivacyWorkspace::unsavedWork() const {
    if (releasing_.isRunning()) return "A release is still being written.";
    if (auditing_.isRunning() && !auditIsExpendable_) return "An audit is still running.";
    return outcomes_->hasUnexported() ? "The privacy audit has not been exported." : "";
}

bool PrivacyWorkspace::mayDropOutcomes() {
    // The example's audits take seconds to repeat.
    if (setup_.source.empty() || (!auditing_.isRunning() && !outcomes_->hasUnexported())) return true;
    return QMessageBox::question(this, "Privacy", "The audit of these recordings has not been exported. Discard it?",
                                 QMessageBox::Discard | QMessageBox::Cancel,
                                 QMessageBox::Cancel) == QMessageBox::Discard;
}

void PrivacyWorkspace::dropOutcomes() {
    auditing_.cancel();
    outcomes_->clear();
}

void PrivacyWorkspace::openExample() {
    if (!mayDropOutcomes()) return;
    dropOutcomes();
    opening_.start([](const Progress&) { return syntheticPopulation(); },
                   [this](Dataset dataset) {
                       // A floor or a calibration that suited other recordings would not suit these.
                       setup_ = {};
                       setup_.auditing.quick = true;
                       for (SettingsForm* form : {namesForm_, defenceForm_, auditForm_}) form->refresh();
                       defenceChanged();
                       showDataset(std::move(dataset));
                       runAudits({withMechanism(setup_.defence, "ar"), setup_.defence}, true);
                   });
}

bool PrivacyWorkspace::openPath(const std::filesystem::path& path) {
    static const std::set<std::string> extensions{".csv", ".tsv", ".txt", ".bvh", ".bsor"};
    if (!isFolder(path) && !extensions.contains(lowerExtension(path))) return false;
    if (mayDropOutcomes()) openDataset(this, opening_, path, setup_.reading.mappingFile, whenOpened(path));
    return true;
}

void PrivacyWorkspace::remap() {
    if (!mayDropOutcomes()) return;
    const RecordingFile& file = dataset_->recordings.front().files.front();
    const std::filesystem::path& source = setup_.source;
    remapDataset(this, opening_, source, isFolder(source) ? source / file.relativePath : source, file.format.mapping,
                 whenOpened(source));
}

void PrivacyWorkspace::recordWalk() {
    auto* recorder = new WalkRecorder(this);
    recorder->setAttribute(Qt::WA_DeleteOnClose);
    connect(recorder, &WalkRecorder::saved, this, [this](const std::filesystem::path& file) {
        if (mayDropOutcomes()) openDataset(this, opening_, file, {}, whenOpened(file));
    });
    recorder->open();
}

DatasetOpened PrivacyWorkspace::whenOpened(const std::filesystem::path& path) {
    return [this, path](Dataset dataset, const std::filesystem::path& mappingFile) {
        // Only the example is in a hurry.
        if (setup_.source.empty()) setup_.auditing.quick = false;
        auditForm_->refresh();
        setup_.source = path;
        setup_.reading.mappingFile = mappingFile;
        showDataset(std::move(dataset));
    };
}

void PrivacyWorkspace::showDataset(Dataset dataset) {
    dataset_ = std::make_shared<const Dataset>(std::move(dataset));
    remap_->setVisible(!setup_.source.empty());
    namesForm_->setVisible(isFolder(setup_.source));
    signalPanel_->setDataset(dataset_);
    findPeople();
}

void PrivacyWorkspace::namesChanged() {
    if (setup_.reading.names == appliedNames_) return;
    const std::string wanted = std::exchange(setup_.reading.names, appliedNames_);
    namesForm_->refresh();
    if (!mayDropOutcomes()) return;
    setup_.reading.names = wanted;
    namesForm_->refresh();
    findPeople();
}

void PrivacyWorkspace::findPeople() {
    dropOutcomes();
    appliedNames_ = setup_.reading.names;
    peopleNotes_.clear();
    Dataset named;
    for (const Recording& each : dataset_->recordings)
        named.recordings.push_back({each.name, {}, {}, {}, each.files, {}});
    labelled_ = named.recordings.size() > 1 && (dataset_->synthetic || isFolder(setup_.source));
    try {
        if (labelled_) labelRecordings(named, appliedNames_);
    } catch (const InputError& error) {
        labelled_ = false;
        peopleNotes_.emplace_back(error.what());
    }
    std::string text = fmt::format("{}: {} recordings{}.",
                                   dataset_->synthetic ? "Synthetic example" : setup_.source.filename().string(),
                                   named.recordings.size(), labelled_ ? " of " + describePeople(named) : "");
    if (named.recordings.size() == 1) {
        const TrajectorySummary summary = summarize(dataset_->recordings[0].trajectory);
        text = fmt::format("{}: {} poses over {:.0f} s at {:.3g} Hz. An audit needs a folder of several people.",
                           named.recordings[0].name, summary.poses, summary.seconds, summary.rateHz);
    }
    summary_->setText(qString(text));
    updateButtons();
    showNotes({});
}

void PrivacyWorkspace::showNotes(const std::vector<std::string>& more) {
    constexpr qsizetype most = 6;
    QStringList notes;
    for (const std::vector<std::string>* some : {&more, &std::as_const(peopleNotes_), &dataset_->notes}) {
        for (const std::string& note : *some) notes << "Note: " + qString(note) + ".";
    }
    notes.removeDuplicates();
    if (notes.size() > most) notes = notes.first(most) << QString("And %1 more.").arg(notes.size() - most);
    notes_->setText(notes.join("\n\n"));
}

void PrivacyWorkspace::defenceChanged() {
    const SettingList relevant = setup_.defence.describeRelevant();
    for (const Setting& setting : setup_.defence.describe())
        defenceForm_->setShown(setting.key, std::ranges::count(relevant, setting.key, &Setting::key) > 0);
    // Seeded, so that the picture changes only with the settings.
    DisturbSettings shown = setup_.defence;
    shown.seed = shown.seed.value_or(setup_.auditing.seed);
    signalPanel_->setDefence(shown);
}

void PrivacyWorkspace::updateButtons() {
    const bool isOpen = dataset_ && !opening_.isRunning();
    auditButtons_->setEnabled(isOpen && labelled_ && !auditing_.isRunning());
    release_->setEnabled(isOpen && !releasing_.isRunning());
}

void PrivacyWorkspace::runAudits(std::vector<std::optional<DisturbSettings>> defences, bool expendable) {
    if (defences.front() && !outcomes_->has(defenceLabel({}))) defences.emplace(defences.begin());
    auditIsExpendable_ = expendable;
    auditing_.start(
        [this, defences, expendable, setup = setup_, dataset = dataset_](const Progress& progress) {
            AuditCase subject{.raw = recordingsOf(setup, *dataset, progress), .keepWindows = true};
            const double share = 1 / static_cast<double>(defences.size());
            for (std::size_t i = 0; i < defences.size(); ++i) {
                const std::optional<DisturbSettings>& defence = defences[i];
                const double from = share * static_cast<double>(i);
                subject.defence = defence ? defenceOf(*defence, progress) : DefenceFunction();
                NamedAudit named{defenceLabel(defence),
                                 audit(subject, setup.auditing, progress.part(from, from + share))};
                auditing_.post([this, defence, expendable, progress, named = std::move(named)] {
                    if (progress.isCancelled()) return;
                    outcomes_->add(named, defence);
                    if (expendable) outcomes_->markAsExpendable();
                    showNotes(named.result.notes);
                });
            }
        },
        [] {});
}

void PrivacyWorkspace::askToRelease() {
    if (!labelled_) {
        const std::filesystem::path folder = askFolder(this, "Choose a folder for the disturbed recordings");
        if (!folder.empty()) releaseTo(folder);
        return;
    }
    auto* dialog = new ReleaseDialog(setup_.out, setup_.releasing, qString(defenceLabel(setup_.defence)), this);
    connect(dialog, &QDialog::accepted, this, [this] { releaseTo(setup_.out); });
    dialog->open();
}

void PrivacyWorkspace::releaseTo(const std::filesystem::path& folder) {
    releasing_.startNext(
        [folder, setup = setup_, labelled = labelled_, dataset = dataset_](const Progress& progress) {
            if (labelled) {
                return releaseDataset({recordingsOf(setup, *dataset, progress),
                                       setup.defence,
                                       setup.releasing,
                                       {},
                                       folder,
                                       {"release", {setup.source, setup.releasing.table}}},
                                      progress);
            }
            ReleaseTarget target(setup.source, folder / "", {"disturb"});
            ReleaseReport report;
            report.notes = disturbFolder(RecordingFolder(setup.source, setup.reading.mapping(), progress),
                                         setup.defence, target, progress)
                               .notes;
            report.notes.emplace(report.notes.begin(),
                                 "without people there are no pseudonyms, so the files keep their names and clocks");
            return report;
        },
        [this, folder](ReleaseReport report) {
            if (!report.keyFile.empty())
                report.notes.insert(report.notes.begin(), "keep the key secret: " + report.keyFile.string());
            showNotes(report.notes);
            std::string message = "Released to " + folder.string();
            if (report.audited) {
                message += fmt::format(". The strongest attacker names {:.0f}% of its recordings; chance is {:.0f}%",
                                       100 * report.audited->strongest().rate.value, 100 * report.audited->chance);
            }
            emit statusMessage(qString(message));
        });
}

std::string PrivacyWorkspace::command() {
    return commandsFor(setup_, labelled_);
}

}  // namespace sightline
