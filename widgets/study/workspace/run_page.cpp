#include "widgets/study/workspace/run_page.h"

#include <fmt/format.h>

#include <QApplication>
#include <QPointer>
#include <QRandomGenerator>

#include "study/clips/render_clips.h"
#include "study/store/store.h"
#include "widgets/common/qt_text.h"
#include "widgets/study/workspace/confirm.h"

namespace sightline::study {

RunPage::RunPage(SourceOpener open)
    : open_(std::move(open)),
      folderNote_(plainLabel({}, TextRole::Hint)),
      clipsNote_(plainLabel({}, TextRole::Hint)),
      count_(plainLabel({}, TextRole::Hint)),
      exitCode_(new QLineEdit(QString::number(QRandomGenerator::system()->bounded(1000, 10'000)))),
      participants_(new TableView),
      save_(primaryButton("Choose a folder…", "save")),
      render_(primaryButton("Render clips", "replay", "Renders those that are missing, out of date or damaged.")),
      start_(primaryButton("New participant…", "play", "The first participant freezes the design.")),
      preview_(button("Preview", {}, "Go through the study yourself. Nothing is stored.")),
      resume_(button("Resume…", "play", "Goes on at the trial where the selected participant left off.")),
      withdraw_(button("Withdraw…", "remove", "Erases the selected participant.")),
      merge_(button("Merge a copy…", "open", "Adds the participants from another machine's copy of this folder.")) {
    exitCode_->setObjectName("exit_code");
    QWidget* steps =
        column({card("1. Save the study", column({folderNote_, save_})),
                card("2. Render its clips", column({clipsNote_, render_})),
                card("3. Run a session",
                     column({plainLabel("A session fills the screen and hides the studio until you type the exit code.",
                                        TextRole::Hint),
                             row({plainLabel("Exit code"), exitCode_}, 1), row({start_, preview_}, 0)})),
                new JobBar(job_), nullptr});
    steps->setMaximumWidth(24 * fontMetrics().height());
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(steps, 1);
    layout->addWidget(
        card("Participants", column({count_, participants_, row({resume_, withdraw_, nullptr, merge_})}, 1)), 2);

    connect(save_, &QPushButton::clicked, this, &RunPage::saveAsked);
    connect(render_, &QPushButton::clicked, this, &RunPage::render);
    connect(start_, &QPushButton::clicked, this, [this] { startSession("", false); });
    connect(preview_, &QPushButton::clicked, this, [this] { startSession("", true); });
    connect(resume_, &QPushButton::clicked, this, [this] { startSession(participants_->selectedKey(), false); });
    connect(withdraw_, &QPushButton::clicked, this, &RunPage::askToWithdraw);
    connect(merge_, &QPushButton::clicked, this, [this] { mergeFrom(askFolder(this, "Merge a copy of this study")); });
    connect(exitCode_, &QLineEdit::textChanged, this, &RunPage::refresh);
    connect(participants_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RunPage::refresh);
    connect(&job_, &Job::runningChanged, this, [this](bool running) {
        refresh();
        if (!running) emit changed();
    });
}

void RunPage::setSnapshot(std::shared_ptr<const Snapshot> snapshot) {
    snapshot_ = std::move(snapshot);
    const std::string selected = participants_->selectedKey();
    participants_->setTable(rosterTable(snapshot_->study));
    const std::vector<Participant>& all = snapshot_->study.participants;
    participants_->selectRow(static_cast<int>(std::ranges::find(all, selected, &Participant::code) - all.begin()));
    refresh();
}

void RunPage::selectLatestUnfinished() {
    const Study& study = snapshot_->study;
    for (int row = 0; row < std::ssize(study.participants); ++row) {
        if (!hasFinished(study.participants[row], study.design)) participants_->selectRow(row);
    }
}

void RunPage::refresh() {
    const Study& study = snapshot_->study;
    const bool saved = !snapshot_->folder.empty();
    const std::vector<std::string> problems = problemsOf(study.design);
    const bool idle = saved && !isBusy();
    const bool hasClips = problems.empty() && !study.design.isImported();
    const bool ready = idle && hasClips && snapshot_->clipsToRender == 0;
    const bool selected = !participants_->selectedKey().empty();
    folderNote_->setText(saved ? "Saved. Once the clips are rendered, the folder can be copied to other machines."
                               : "A study is one folder, which holds its design, clips and answers.");
    clipsNote_->setText(problems.empty() ? QString("%1 of %2 clips are ready.")
                                               .arg(study.design.clipCount() - snapshot_->clipsToRender)
                                               .arg(study.design.clipCount())
                                         : qString("The design is not ready: " + problems.front() + "."));
    if (study.design.isImported()) clipsNote_->setText("These answers were imported, and have no clips.");
    count_->setText(
        study.participants.empty()
            ? "Nobody has taken part yet. Each participant is known only by a random code."
            : QString("%1 so far%2.").arg(study.participants.size()).arg(study.simulated ? ", simulated" : ""));
    save_->setVisible(!saved);
    render_->setEnabled(idle && hasClips);
    start_->setEnabled(ready && !exitCode_->text().isEmpty());
    preview_->setEnabled(ready);
    resume_->setEnabled(start_->isEnabled() && selected);
    withdraw_->setEnabled(idle && selected);
    merge_->setEnabled(idle);
}

void RunPage::render() {
    job_.start(
        [folder = snapshot_->folder, open = open_](const Progress& progress) { renderClips(folder, open, progress); },
        [this] { emit statusMessage("The clips are ready."); });
}

void RunPage::startSession(const std::string& code, bool preview) {
    const QString exitCode = preview ? "" : exitCode_->text();
    const auto start = [this, code, preview, exitCode] {
        job_.start(
            [folder = snapshot_->folder, code, preview](const Progress& progress) {
                requireReady(folder, progress);
                return preview ? Session::preview(folder) : Session(folder, code);
            },
            [this, exitCode](Session session) { present(std::move(session), exitCode); });
    };
    if (preview) return start();
    const QString warning = snapshot_->study.participants.empty() ? qString(freezeWarning) + "\n\n" : "";
    confirm(this, warning + "Remember the exit code: " + exitCode + "\nYou need it to get back to the studio.", "Start",
            start);
}

void RunPage::present(Session session, const QString& exitCode) {
    QList<QPointer<QWidget>> hidden;
    for (QWidget* each : QApplication::topLevelWidgets()) {
        if (each->isVisible()) hidden << each;
    }
    window_ = std::make_unique<ParticipantWindow>(std::move(session), exitCode);
    window_->setScreen(screen());
    window_->present();
    // Otherwise switching windows would lead to the results.
    for (QWidget* each : hidden) each->hide();
    connect(window_.get(), &ParticipantWindow::closed, this, [this, hidden] {
        for (QWidget* each : hidden) {
            if (each != nullptr) each->show();
        }
        window()->activateWindow();
        window_.release()->deleteLater();
        emit changed();
    });
}

void RunPage::askToWithdraw() {
    const std::string code = participants_->selectedKey();
    confirm(this, qString(fmt::format("Erase {} for good?\n{}", code, withdrawalReach)), "Erase", [this, code] {
        job_.start([folder = snapshot_->folder, code](const Progress&) { withdraw(folder, code); },
                   [this] { emit statusMessage("The participant has been erased."); });
    });
}

void RunPage::mergeFrom(const std::filesystem::path& copy) {
    if (copy.empty()) return;
    job_.start([folder = snapshot_->folder, copy](const Progress&) { return merge(folder, copy); },
               [this](const MergeResult& result) {
                   emit statusMessage(qString(fmt::format("Merged: {} added, {} continued, {} erased.", result.added,
                                                          result.continued, result.erased)));
                   if (!result.conflicts.empty()) showError(this, qString(conflictWarning(result)));
               });
}

}  // namespace sightline::study
