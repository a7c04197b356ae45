// The participant's window from the start of a trial to its stored answer.
#include <QProgressBar>

#include "widgets/common/parts.h"
#include "widgets/study/participant/answer_panel.h"
#include "widgets/study/participant/participant_window.h"

namespace sightline::study {

void ParticipantWindow::beginTrial() {
    answer_ = {};
    answer_.trial = session_.trial();
    seen_ = false;
    play();
}

void ParticipantWindow::play() {
    if (session_.design().method == Method::Hazard && glimpsed_) {
        // Someone who has seen part of an episode knows where to look.
        answer_ = {};
        answer_.spoiled = true;
        return storeAnswer();
    }
    resume_ = [this] { play(); };
    setPage(nullptr);
    playing_ = true;
    player_->play(session_.clipFiles(), session_.design());
    player_->setCursor(Qt::BlankCursor);
    if (player_->pictureRect().intersects(pauseButton_->geometry())) pauseButton_->hide();
}

void ParticipantWindow::notePress() {
    if (!playing_ || session_.design().method != Method::Hazard || answer_.pressedFrame) return;
    const std::optional<ClipPlayer::Press> press = player_->pressNow(session_.clip().onset.value_or(0));
    if (!press) return;
    answer_.pressedFrame = press->frame;
    answer_.reactionMs = press->reactionMs;
}

void ParticipantWindow::noteShowing() {
    const ClipPlayer::Showing& showing = player_->showing();
    if (showing.frames == 0 || !isEnoughDrawn(showing.drawn, showing.frames)) return;
    if (std::exchange(seen_, true)) ++answer_.replays;
    answer_.frames += showing.frames;
    answer_.dropped += showing.frames - showing.drawn;
    answer_.displayScale = showing.scale;
}

void ParticipantWindow::afterShowing() {
    if (player_->showing().missed)
        return showMessage(say("not_shown"), say("not_shown_text"), {{say("continue"), [this] { play(); }}});
    noteShowing();
    // A late press for the hazard must not answer the question.
    showAnswerPage(session_.design().method == Method::Hazard);
}

void ParticipantWindow::showAnswerPage(bool guarded) {
    const Design& design = session_.design();
    const bool practice = answer_.trial.practice;
    const int done = session_.position() - (practice ? 0 : design.practiceTrials);
    const int total = practice ? design.practiceTrials : trialCount(design);
    auto* progress = new QProgressBar;
    progress->setRange(0, total);
    progress->setValue(done);
    progress->setTextVisible(false);

    AnswerPanel* panel = trialPanel(design, answer_);
    QList<QPushButton*> buttons = {pageButton({say("confirm"), [this] { storeAnswer(); }})};
    const auto allowConfirming = [panel, confirm = buttons[0]] { confirm->setEnabled(panel->isComplete()); };
    allowConfirming();
    connect(panel, &AnswerPanel::changed, panel, allowConfirming);
    connect(panel, &AnswerPanel::confirmed, buttons[0], &QPushButton::click);
    const bool canReplay = design.method != Method::Hazard && answer_.replays < design.replayLimit;
    if (canReplay) {
        buttons << pageButton({say("watch_again"), [this] {
                                   stopAnswerClock();
                                   play();
                               }});
        connect(panel, &AnswerPanel::replayAsked, buttons[1], &QPushButton::click);
    }
    resume_ = [this] { showAnswerPage(true); };
    answering_.start();
    setPage(page(say(practice ? "practice_of" : "trial_of").arg(done + 1).arg(total),
                 column({progress, panel->scrolled()}, 1), buttons, keysOf(*panel, design, canReplay), panel),
            guarded);
}

void ParticipantWindow::stopAnswerClock() {
    if (answering_.isValid()) answer_.responseMs += static_cast<int>(answering_.elapsed());
    answering_.invalidate();
}

void ParticipantWindow::storeAnswer() {
    stopAnswerClock();
    store([answer = answer_](Session& session) { session.answer(answer); }, [this] { afterAnswer(); });
}

void ParticipantWindow::afterAnswer() {
    glimpsed_ = false;
    const bool practised = session_.position() == session_.design().practiceTrials;
    if (!practised && !session_.isBreakDue()) return showStage();
    resume_ = [this] { afterAnswer(); };
    showMessage(say(practised ? "practice_over" : "break"), say(practised ? "practice_over_text" : "break_text"),
                {{say("continue"), [this] { beginTrial(); }}});
}

}  // namespace sightline::study
