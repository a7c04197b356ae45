#include "widgets/study/study_workspace.h"

#include <QFileDialog>
#include <QMenu>

#include "study/clips/render_clips.h"
#include "study/design/design_file.h"
#include "study/design/templates.h"
#include "study/store/store.h"
#include "widgets/common/qt_text.h"
#include "widgets/study/participant/open_sessions.h"
#include "widgets/study/workspace/confirm.h"
#include "widgets/study/workspace/import_dialog.h"

namespace sightline::study {
namespace {

std::shared_ptr<const Snapshot> snapshotOf(const std::filesystem::path& folder) {
    Study study = loadStudy(folder);
    const auto missing = static_cast<int>(clipsToRender(folder, study).size());
    return std::make_shared<Snapshot>(Snapshot{folder, std::move(study), missing});
}

std::shared_ptr<const Snapshot> snapshotOf(const Design& design) {
    auto snapshot = std::make_shared<Snapshot>();
    snapshot->study.design = design;
    snapshot->study.clips.resize(design.clipCount());
    snapshot->clipsToRender = design.clipCount();
    return snapshot;
}

}  // namespace

StudyWorkspace::StudyWorkspace(const SourceOpener& open)
    : title_(plainLabel({}, TextRole::Title)),
      place_(plainLabel({}, TextRole::Hint)),
      trouble_(plainLabel({}, TextRole::Error)),
      save_(button({}, "save")),
      tabs_(new QTabWidget),
      design_(new DesignPage(open)),
      plan_(new PlanPage),
      run_(new RunPage(open)),
      results_(new ResultsPage) {
    QPushButton* fresh = newButton();
    QPushButton* browse = button("Open…", "open");
    place_->setWordWrap(false);
    for (QLabel* label : {title_, place_}) label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* heading = column({title_, place_});
    heading->layout()->setSpacing(0);
    tabs_->addTab(design_, "Design");
    tabs_->addTab(plan_, "Plan");
    tabs_->addTab(run_, "Run");
    tabs_->addTab(results_, "Analyse");
    arrange(column(
        {row({heading, new JobBar(opening_), fresh, browse, save_}, 0), interruptionOffer(), trouble_, tabs_}, 3));

    connect(browse, &QPushButton::clicked, this, [this] {
        const std::filesystem::path chosen = askFolder(this, "Open a study's folder");
        if (!chosen.empty() && !openPath(chosen))
            showError(this, qString(chosen.string() + " is not a study's folder."));
    });
    connect(save_, &QPushButton::clicked, this, &StudyWorkspace::askToSave);
    connect(run_, &RunPage::saveAsked, this, &StudyWorkspace::askToSave);
    connect(design_, &DesignPage::edited, this, &StudyWorkspace::noteEdit);
    connect(run_, &RunPage::changed, this, &StudyWorkspace::reload);
    connect(tabs_, &QTabWidget::currentChanged, this, &StudyWorkspace::reload);
    connect(run_, &RunPage::statusMessage, this, &Workspace::statusMessage);
    connect(results_, &ResultsPage::statusMessage, this, &Workspace::statusMessage);
    for (QWidget* each : std::array<QWidget*, 4>{tabs_, fresh, browse, save_}) {
        connect(&opening_, &Job::runningChanged, each, &QWidget::setDisabled);
    }
    connect(&syncing_, &Job::failed, this, [this](const QString& message) {
        trouble_->setText(message);
        trouble_->show();
    });
    startFrom(templates().front().name);
}

QPushButton* StudyWorkspace::newButton() {
    QPushButton* fresh = button("New", "add", "Starts from a template.");
    fresh->setMenu(new QMenu(fresh));
    for (const Template& each : templates()) {
        fresh->menu()->addAction(qString(each.summary), this,
                                 [this, name = each.name] { replaceStudy([this, name] { startFrom(name); }); });
    }
    fresh->menu()->addSeparator();
    fresh->menu()->addAction("My own videos…", this, [this] { replaceStudy([this] { startFromVideos(); }); });
    fresh->menu()->addAction("Answers from another program…", this, &StudyWorkspace::askToImport);
    return fresh;
}

QWidget* StudyWorkspace::interruptionOffer() {
    const std::filesystem::path folder = interruptedStudy();
    QPushButton* accept = primaryButton("Open it", "play");
    QPushButton* dismiss = button("Dismiss");
    QLabel* text =
        plainLabel(qString("A session of " + folder.string() + " was interrupted. Every confirmed answer is kept."));
    text->setWordWrap(true);
    QWidget* offer = card({}, row({text, accept, dismiss}, 0));
    if (folder.empty()) offer->hide();
    const auto settle = [offer, folder] {
        noteSessionOver(folder);
        offer->hide();
    };
    connect(dismiss, &QPushButton::clicked, this, settle);
    connect(accept, &QPushButton::clicked, this, [this, folder, settle] {
        open(folder, [this, settle] {
            settle();
            tabs_->setCurrentWidget(run_);
            run_->selectLatestUnfinished();
        });
    });
    return offer;
}

void StudyWorkspace::startFromVideos() {
    std::filesystem::path videos = askFolder(this, "Choose a folder with a sub-folder of videos for each condition");
    if (videos.empty()) return;
    opening_.start([videos](const Progress& progress) { return snapshotOf(designForVideos(videos, progress)); },
                   [this, videos](const std::shared_ptr<const Snapshot>& snapshot) mutable {
                       origin_ = commandLineFor("study new my-study", {Setting("videos", &videos, "", "")}, {});
                       adopt(snapshot);
                       tabs_->setCurrentWidget(design_);
                   });
}

void StudyWorkspace::askToImport() {
    std::vector<std::string> files;
    for (const QString& file :
         QFileDialog::getOpenFileNames(this, "Import answers", {}, "Tables (*.csv *.tsv *.txt)")) {
        files.push_back(file.toStdString());
    }
    if (files.empty()) return;
    auto* dialog = new ImportDialog(files, this);
    connect(dialog, &ImportDialog::imported, this,
            [this](const QString& folder) { open(toPath(folder), [this] { tabs_->setCurrentWidget(results_); }); });
    dialog->open();
}

std::string StudyWorkspace::command() {
    if (folder_.empty()) return origin_;
    const SettingList place = {Setting("study", &folder_, "", "").positional()};
    if (tabs_->currentWidget() == plan_) {
        PowerSettings assumed = plan_->settings();
        PowerSettings usual;
        return commandLineFor("study power", place + assumed.describe(design_->design().method), usual.describe());
    }
    AnalysisSettings settings = results_->settings();
    AnalysisSettings defaults;
    const bool analysing = tabs_->currentWidget() == results_;
    return commandLineFor(analysing ? "study export" : "study render", analysing ? place + settings.describe() : place,
                          defaults.describe());
}

bool StudyWorkspace::openPath(const std::filesystem::path& path) {
    const std::filesystem::path folder = studyFolderOf(path);
    if (folder.empty()) return false;
    open(folder);
    return true;
}

void StudyWorkspace::open(const std::filesystem::path& folder, const std::function<void()>& then) {
    replaceStudy([this, folder, then] {
        opening_.startNext([folder](const Progress&) { return snapshotOf(folder); },
                           [this, then](const std::shared_ptr<const Snapshot>& snapshot) {
                               adopt(snapshot);
                               if (then) then();
                           });
    });
}

bool StudyWorkspace::save() {
    design_->finishTyping();
    if (opening_.isRunning()) return true;
    if (folder_.empty()) {
        askToSave();
    } else {
        reload();
        emit statusMessage(qString("Every change to the study is saved as it is made, in " + folder_.string()));
    }
    return true;
}

QString StudyWorkspace::unsavedWork() const {
    if (edits_ != savedEdits_) return "The study's design has changes that are not saved.";
    return run_->isBusy() || results_->isExporting() ? "The study is still being rendered or written." : "";
}

void StudyWorkspace::startFrom(const std::string& templateName) {
    origin_ = "sightline study new my-study --template " + templateName;
    adopt(snapshotOf(templateNamed(templateName)));
    tabs_->setCurrentWidget(design_);
}

void StudyWorkspace::replaceStudy(const std::function<void()>& replace) {
    if (edits_ == savedEdits_) return replace();
    confirm(this, unsavedWork(), "Discard them", replace);
}

void StudyWorkspace::askToSave() {
    const std::filesystem::path chosen = askSaveFile(this, "Name a new folder for the study", {}, "my-study");
    if (!chosen.empty()) saveAs(chosen);
}

void StudyWorkspace::saveAs(const std::filesystem::path& folder) {
    opening_.start(
        [from = folder_, folder, design = design_->design()](const Progress& progress) {
            if (from.empty() || studyFolderOf(from).empty()) {
                createStudy(folder, design);
            } else {
                duplicateStudy(from, folder, progress);
                saveDesign(folder, design);
            }
            return snapshotOf(folder);
        },
        [this](const std::shared_ptr<const Snapshot>& snapshot) { adopt(snapshot); });
}

void StudyWorkspace::noteEdit() {
    ++edits_;
    reload();
}

void StudyWorkspace::reload() {
    if (folder_.empty()) return share(snapshotOf(design_->design()));
    const std::optional<Design> edited = edits_ != savedEdits_ ? std::optional(design_->design()) : std::nullopt;
    syncing_.startNext(
        [folder = folder_, edited](const Progress&) {
            if (edited) saveDesign(folder, *edited);
            return snapshotOf(folder);
        },
        [this, edits = edits_](const std::shared_ptr<const Snapshot>& snapshot) {
            savedEdits_ = edits;
            // Another window or a command may have changed the design, or frozen it.
            const bool differs = design_->isFrozen() == snapshot->study.participants.empty() ||
                                 !isSameDesign(design_->design(), snapshot->study.design);
            differs&& edits_ == savedEdits_ ? adopt(snapshot) : share(snapshot);
        });
}

void StudyWorkspace::adopt(const std::shared_ptr<const Snapshot>& snapshot) {
    syncing_.cancel();
    folder_ = snapshot->folder;
    savedEdits_ = edits_;
    design_->setDesign(snapshot->study.design, !snapshot->study.participants.empty());
    share(snapshot);
}

void StudyWorkspace::share(const std::shared_ptr<const Snapshot>& snapshot) {
    title_->setText(qString((snapshot->study.simulated ? "SIMULATED · " : "") + snapshot->study.design.title));
    place_->setText(folder_.empty() ? "Not saved yet" : qString(folder_.string()));
    trouble_->hide();
    save_->setText(folder_.empty() ? "Save…" : "Duplicate…");
    plan_->setDesign(snapshot->study.design);
    run_->setSnapshot(snapshot);
    results_->setSnapshot(snapshot);
}

}  // namespace sightline::study
