#include "widgets/privacy/privacy_workspace.h"

#include <fmt/format.h>

#include <QDir>
#include <QMessageBox>
#include <set>

#include "core/files/json.h"
#include "privacy/defence/release.h"
#include "privacy/recording/synthetic_walker.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"
#include "widgets/privacy/outcomes_view.h"
#include "widgets/privacy/signal_panel.h"
#include "widgets/privacy/walk_recorder.h"

namespace sightline {
namespace {

bool isFolder(const std::filesystem::path& path) {
    return QFileInfo(path).isDir();
}

bool mayWriteInto(QWidget* parent, const std::filesystem::path& folder) {
    return QDir(folder).isEmpty() ||
           QMessageBox::question(parent, "Release", "This folder is not empty. Replace any files with the same names?",
                                 QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Yes;
}

std::string describeDataset(const Dataset& dataset, const std::filesystem::path& source, bool labelled) {
    if (dataset.recordings.size() == 1) {
        const TrajectorySummary summary = summarize(dataset.recordings[0].trajectory);
        return fmt::format("{}: {} poses over {:.0f} s at {:.3g} Hz. An attack needs a folder of several people.",
                           dataset.recordings[0].name, summary.poses, summary.seconds, summary.rateHz);
    }
    std::set<std::string> people;
    for (const Recording& recording : dataset.recordings) people.insert(recording.person);
    return fmt::format(
        "{}: {} recordings{}", dataset.synthetic ? "Synthetic example" : source.filename().string(),
        dataset.recordings.size(),
        labelled ? fmt::format(" of {} {}people.", people.size(), dataset.synthetic ? "made-up " : "") : ".");
}

SettingList inputAndOutput(std::filesystem::path& input, std::filesystem::path& out) {
    return {Setting("input", &input, "", "").positional(), Setting("out", &out, "", "").required()};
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
    arrange(column({makeRecordingsCard(), makeDefenceCard(), notes_, nullptr}), outcomes_);
    connect(outcomes_, &OutcomesView::chosen, this, [this](const DefenceOutcome& outcome) {
        if (!outcome.defence) return;
        const std::optional<std::uint64_t> usersSeed = defence_.seed;
        defence_ = *outcome.defence;
        defence_.seed = usersSeed;
        defenceForm_->refresh();
        defenceChanged();
        showNotes(outcome.notes);
    });
    openExample();
}

QWidget* PrivacyWorkspace::makeRecordingsCard() {
    const auto action = [this](QPushButton* made, const std::function<void()>& work) {
        connect(made, &QPushButton::clicked, this, work);
        return made;
    };
    remap_ = action(button("Columns…", {}, "Say which columns hold the poses, and in which units and axes."),
                    [this] { remap(); });
    namesForm_ = new SettingsForm(only(reading_.describe(), {"names"}));
    connect(namesForm_, &SettingsForm::changed, this,
            [this] { openDataset(this, job_, source_, reading_.mappingFile, whenOpened(source_)); });
    QWidget* opening = row({action(button("Folder…", "open", "Open every recording below a folder."),
                                   [this] { openPath(askFolder(this, "Open a folder of recordings")); }),
                            action(button("File…", "open", "Open one recording."), [this] {
                                const std::filesystem::path file =
                                    askOpenFile(this, "Open a recording", recordingFilter);
                                if (!file.empty())
                                    openDataset(this, job_, file, reading_.mappingFile, whenOpened(file));
                            })});
    QWidget* making =
        row({action(button("Example", {}, "Made-up people with made-up habits."), [this] { openExample(); }),
             action(button("Record a walk…", {}, "Walk through a world with the keyboard and mouse."),
                    [this] { recordWalk(); })});
    return card("Recordings", column({summary_, opening, making, remap_, namesForm_}));
}

QWidget* PrivacyWorkspace::makeDefenceCard() {
    defenceForm_ = new SettingsForm(defence_.describe());
    connect(defenceForm_, &SettingsForm::changed, this, &PrivacyWorkspace::defenceChanged);
    QPushButton* one =
        primaryButton("Attack", "play", "Disturb the recordings with this defence, and try to recognise people.");
    QPushButton* all = button("Compare all", {}, "Attack the raw recordings and every mechanism.");
    release_ = button("Release…", "save", "Save the disturbed recordings in another folder.");
    connect(one, &QPushButton::clicked, this, [this] { attack({trialSettings(defence_.mechanism)}); });
    connect(all, &QPushButton::clicked, this, [this] {
        std::vector<Defence> defences{std::nullopt};
        for (const MechanismKind& kind : mechanisms()) {
            if (kind.name != defence_.mechanism) defences.emplace_back(trialSettings(kind.name));
        }
        defences.emplace_back(trialSettings(defence_.mechanism));
        attack(defences);
    });
    connect(release_, &QPushButton::clicked, this, [this] {
        const std::filesystem::path folder = askFolder(this, "Choose a folder for the released recordings");
        if (!folder.empty() && mayWriteInto(this, folder)) releaseTo(folder);
    });
    attackButtons_ = row({one, all});
    for (QWidget* needsDataset : QWidgetList{attackButtons_, release_}) needsDataset->setEnabled(false);
    // Both forms have a seed, and the attacker's matters little.
    attackerForm_ = new SettingsForm(without(attacker_.describe(), {"details", "seed"}));
    return column({card("Defence", column({defenceForm_, release_})),
                   card("Attack", column({attackerForm_, attackButtons_, new JobBar(job_)}))});
}

void PrivacyWorkspace::openExample() {
    // A floor or a calibration that suited other recordings would not suit these.
    defence_ = {};
    attacker_ = {.details = true};
    for (SettingsForm* form : {defenceForm_, attackerForm_}) form->refresh();
    defenceChanged();
    outcomes_->clear();
    job_.start([](const Progress&) { return syntheticPopulation(); },
               [this](Dataset dataset) {
                   source_.clear();
                   reading_ = {};
                   namesForm_->refresh();
                   showDataset(std::move(dataset));
                   attack({std::nullopt, trialSettings("ar"), trialSettings(defence_.mechanism)});
               });
}

bool PrivacyWorkspace::openPath(const std::filesystem::path& path) {
    if (!isFolder(path) && !std::set<std::string>{".csv", ".tsv", ".txt"}.contains(lowerExtension(path))) return false;
    openDataset(this, job_, path, reading_.mappingFile, whenOpened(path));
    return true;
}

void PrivacyWorkspace::remap() {
    const RecordingFile& file = bench_->dataset->recordings.front().files.front();
    remapDataset(this, job_, source_, isFolder(source_) ? source_ / file.relativePath : source_, file.format.mapping,
                 whenOpened(source_));
}

void PrivacyWorkspace::recordWalk() {
    auto* recorder = new WalkRecorder(this);
    recorder->setAttribute(Qt::WA_DeleteOnClose);
    connect(recorder, &WalkRecorder::saved, this,
            [this](const std::filesystem::path& file) { openDataset(this, job_, file, {}, whenOpened(file)); });
    recorder->open();
}

DatasetOpened PrivacyWorkspace::whenOpened(const std::filesystem::path& path) {
    return [this, path](Dataset dataset, const std::filesystem::path& mappingFile) {
        source_ = path;
        reading_.mappingFile = mappingFile;
        showDataset(std::move(dataset));
    };
}

void PrivacyWorkspace::showDataset(Dataset dataset) {
    bool labelled = dataset.recordings.size() > 1;
    try {
        if (labelled) labelRecordings(dataset, reading_.names);
    } catch (const InputError& error) {
        labelled = false;
        dataset.notes.emplace(dataset.notes.begin(), error.what());
    }
    summary_->setText(qString(describeDataset(dataset, source_, labelled)));
    bench_ = std::make_shared<Bench>();
    bench_->dataset = std::make_shared<const Dataset>(std::move(dataset));
    remap_->setVisible(!source_.empty());
    namesForm_->setVisible(isFolder(source_));
    attackButtons_->setEnabled(labelled);
    release_->setEnabled(true);
    outcomes_->clear();
    signalPanel_->setDataset(bench_->dataset);
    showNotes({});
}

void PrivacyWorkspace::showNotes(const std::vector<std::string>& more) {
    constexpr qsizetype most = 6;
    QStringList notes;
    for (const std::vector<std::string>* some : {&more, &bench_->dataset->notes}) {
        for (const std::string& note : *some) notes << "Note: " + qString(note) + ".";
    }
    if (notes.size() > most) notes = notes.first(most) << QString("And %1 more.").arg(notes.size() - most);
    notes_->setText(notes.join("\n\n"));
}

void PrivacyWorkspace::defenceChanged() {
    const SettingList relevant = defence_.describeRelevant();
    for (const Setting& setting : defence_.describe()) {
        defenceForm_->setShown(setting.key, std::ranges::count(relevant, setting.key, &Setting::key) > 0);
    }
    signalPanel_->setDefence(trialSettings(defence_.mechanism));
}

DisturbSettings PrivacyWorkspace::trialSettings(const std::string& mechanism) const {
    DisturbSettings settings = defence_;
    settings.mechanism = mechanism;
    settings.seed = defence_.seed.value_or(1);
    return settings;
}

void PrivacyWorkspace::attack(const std::vector<Defence>& defences) {
    job_.start(
        [this, defences, bench = bench_, settings = attacker_,
         key = toText(toJson(attacker_.describe()))](const Progress& progress) {
            if (std::exchange(bench->attackerKey, key) != key || !bench->trial)
                bench->trial.emplace(*bench->dataset, settings);
            const std::string suffix =
                settings.attacker == AttackSettings().attacker ? "" : " (" + settings.attacker + ")";
            const double share = 1 / static_cast<double>(defences.size());
            for (std::size_t i = 0; i < defences.size(); ++i) {
                const double from = share * static_cast<double>(i);
                NamedOutcome named{defenceLabel(defences[i]) + suffix,
                                   bench->trial->run(defences[i], progress.part(from, from + share))};
                job_.post([this, bench, named = std::move(named)] {
                    if (bench != bench_) return;
                    outcomes_->add(named);
                    showNotes(named.outcome.notes);
                });
            }
        },
        [] {});
}

void PrivacyWorkspace::releaseTo(const std::filesystem::path& folder) {
    job_.start(
        [folder, source = source_, dataset = bench_->dataset, settings = defence_](const Progress& progress) {
            ReleaseTarget target(source, folder / "", {"disturb"});
            Dataset released = disturbDataset(*dataset, settings, progress.part(0, 0.4));
            std::ranges::copy(target.save(released, progress.part(0.4, 1)), std::back_inserter(released.notes));
            return released.notes;
        },
        [this, folder](const std::vector<std::string>& notes) {
            showNotes(notes);
            emit statusMessage("Released to " + qString(folder.string()));
        });
}

std::string PrivacyWorkspace::command() {
    std::filesystem::path input = source_.empty() ? "synthetic" : source_;
    std::filesystem::path released = "released/";
    const bool attackable = attackButtons_->isEnabled();
    // The seed repeats a trial. It stays out of a command that can only be a real release.
    DisturbSettings defence = attackable ? trialSettings(defence_.mechanism) : defence_;
    std::string text = source_.empty() ? "sightline synthesize --out synthetic && " : "";
    text += commandLineFor(
        "disturb",
        inputAndOutput(input, released) + defence.describeRelevant() + only(reading_.describe(), {"mapping"}),
        DisturbSettings().describe() + ReadSettings().describe());
    if (!attackable) return text;
    return text + " && " +
           commandLineFor(
               "attack",
               only(inputAndOutput(released, released), {"input"}) + attacker_.describe() + reading_.describe(),
               AttackSettings().describe() + ReadSettings().describe());
}

}  // namespace sightline
