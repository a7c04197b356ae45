#include "widgets/study/participant/participant_window.h"

#include <QKeyEvent>
#include <QProgressBar>
#include <QScreen>

#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/study/participant/answer_panel.h"
#include "widgets/study/participant/pages.h"

namespace sightline::study {
namespace {

constexpr const char* participantStyle = R"(
* { font-size: 19px; color: #f4f4f4; }
#page { background: #333333; border-radius: 12px; }
#title { font-size: 25px; font-weight: 600; }
#keys, #end { font-size: 15px; color: #c4c4c4; }
#ask { border-radius: 8px; }
#ask[marked="true"] { background: #414a52; }
QScrollArea, QScrollArea > QWidget, QScrollArea > QWidget > QWidget { background: #333333; border: none; }
QScrollBar::handle { background: #8c8c8c; }
QPushButton { background: #4a4a4a; border: 2px solid #6a6a6a; border-radius: 8px; padding: 7px 20px; outline: none; }
QPushButton:focus, QPushButton:hover { border-color: #9fd0f0; }
QPushButton:checked { background: #9fd0f0; border-color: #9fd0f0; color: #101010; }
QPushButton:disabled { background: #3a3a3a; border-color: #444444; color: #8c8c8c; }
QPushButton#pause { background: #808080; border: none; color: #303030; font-size: 14px; }
QLineEdit, QPlainTextEdit, QListWidget { background: #262626; border: 2px solid #6a6a6a; border-radius: 6px; outline: none; }
QLineEdit { padding: 6px; }
QLineEdit:focus, QPlainTextEdit:focus, QListWidget:focus { border-color: #9fd0f0; }
QListWidget::item { padding: 6px; border: none; }
QListWidget::item:selected { background: #9fd0f0; color: #101010; }
QProgressBar { background: #4a4a4a; border: none; max-height: 6px; }
QProgressBar::chunk { background: #9fd0f0; }
)";

constexpr int pageWidth = 880;

}  // namespace

ParticipantWindow::ParticipantWindow(Session session, QString exitCode)
    : session_(std::move(session)),
      exitCode_(std::move(exitCode)),
      player_(new ClipPlayer),
      pauseButton_(pageButton({"Pause (Esc)", [this] { pause(); }})),
      layout_(new QVBoxLayout(player_)) {
    setWindowTitle("Study");
    setStyleSheet(participantStyle);
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(0, 0, 0, 0);
    outer->addWidget(player_);
    // A tall page must not stretch the window beyond the screen, which would push the clips off centre.
    layout_->setSizeConstraint(QLayout::SetNoConstraint);
    player_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    pauseButton_->setObjectName("pause");
    pauseButton_->setFocusPolicy(Qt::NoFocus);
    layout_->setContentsMargins(4, 12, 4, 4);
    layout_->addStretch();
    layout_->addStretch();
    layout_->addWidget(pauseButton_, 0, Qt::AlignLeft);

    connect(player_, &ClipPlayer::finished, this, [this] {
        noteShowing();
        showAnswerPage();
    });
    connect(player_, &ClipPlayer::failed, this,
            [this](const QString& message) { showTrouble("The clips cannot be played", message, [this] { play(); }); });
    connect(&saving_, &Job::failed, this,
            [this](const QString& message) { showTrouble("This could not be saved yet", message, retry_); });
    showStage();
}

void ParticipantWindow::present() {
    setGeometry(screen()->geometry());
    showFullScreen();
    activateWindow();
}

void ParticipantWindow::setPage(QWidget* page) {
    player_->setFocus();
    player_->unsetCursor();
    if (page_ != nullptr) {
        page_->hide();
        layout_->removeWidget(page_);
        if (page_ != heldPage_) page_->deleteLater();
    }
    page_ = page;
    pauseButton_->setVisible(static_cast<bool>(resume_));
    if (page == nullptr) return;
    page->setFixedWidth(std::min(pageWidth, screen()->geometry().width() - 16));
    layout_->insertWidget(1, page, 0, Qt::AlignHCenter);
    page->show();
    page->setFocus();
    emit pageShown();
}

void ParticipantWindow::store(const std::function<void(Session&)>& step, const std::function<void()>& then) {
    resume_ = nullptr;
    retry_ = [this, step, then] { store(step, then); };
    setPage(nullptr);
    saving_.start(
        [next = session_, step](const Progress&) mutable {
            step(next);
            return next;
        },
        [this, then](Session next) {
            session_ = std::move(next);
            then();
        });
}

void ParticipantWindow::showStage() {
    switch (session_.stage()) {
    case Session::Stage::Consent:
        return showConsent();
    case Session::Stage::Trials:
        return instructed_ ? beginTrial() : showInstructions();
    case Session::Stage::Finished:
        return showEnd();
    default:
        return showQuestion();
    }
}

void ParticipantWindow::showConsent() {
    const auto agree = [this] { store(&Session::consent, [this] { showStage(); }); };
    resume_ = [this] { showConsent(); };
    setPage(messagePage(qString(session_.design().title), qString(session_.design().consent),
                        {{"I agree to take part", agree}, {"I do not agree", [this] { showEnd(); }}}, true));
}

void ParticipantWindow::showQuestion() {
    const std::vector<Question>& questions = session_.design().questions;
    const std::vector<int> open = session_.openQuestions();
    const int index = open.front();
    const auto count = std::ranges::count(questions, questions[index].asked, &Question::asked);
    const auto replied = [this, index](const std::string& reply) {
        heldPage_ = nullptr;
        store([index, reply](Session& session) { session.reply({{index, reply}}); }, [this] { showStage(); });
    };
    const QString title = QString("Question %1 of %2").arg(count - std::ssize(open) + 1).arg(count);
    if (heldPage_ == nullptr) heldPage_ = questionPage(title, questions[index], replied);
    resume_ = [this] { showQuestion(); };
    setPage(heldPage_);
}

void ParticipantWindow::showInstructions() {
    const int practiceLeft = session_.design().practiceTrials - session_.position();
    QString text = qString(session_.design().instructions);
    if (practiceLeft > 0) text += "\n\nYou begin with some practice, which does not count.";
    const auto start = [this] {
        instructed_ = true;
        beginTrial();
    };
    resume_ = [this] { showInstructions(); };
    setPage(messagePage(session_.position() > 0 ? "Welcome back" : "What to do", text.trimmed(), {{"Start", start}}));
}

void ParticipantWindow::beginTrial() {
    answer_ = {};
    seen_ = false;
    play();
}

void ParticipantWindow::play() {
    resume_ = [this] { play(); };
    setPage(nullptr);
    player_->play(session_.clipFiles(), session_.design());
    player_->setCursor(Qt::BlankCursor);
    if (player_->pictureRect().intersects(pauseButton_->geometry())) pauseButton_->hide();
}

void ParticipantWindow::noteShowing() {
    const ClipPlayer::Showing& showing = player_->showing();
    if (showing.frames == 0) return;
    if (std::exchange(seen_, true)) ++answer_.replays;
    answer_.frames += showing.frames;
    answer_.dropped += showing.frames - showing.drawn;
    answer_.displayScale = showing.scale;
}

void ParticipantWindow::showAnswerPage() {
    const Design& design = session_.design();
    const bool practice = session_.trial().practice;
    const int done = session_.position() - (practice ? 0 : design.practiceTrials);
    const int total = practice ? design.practiceTrials : trialCount(design);
    auto* progress = new QProgressBar;
    progress->setRange(0, total);
    progress->setValue(done);
    progress->setTextVisible(false);

    auto* panel = new AnswerPanel(design, answer_);
    QScrollArea* questions = fitting(panel);
    questions->setFocusPolicy(Qt::NoFocus);
    connect(panel, &AnswerPanel::marked, questions, [questions](QWidget* row) { questions->ensureWidgetVisible(row); });
    QPushButton* confirm = pageButton({"Confirm", [this] { confirmAnswer(); }});
    QPushButton* replay = pageButton({"Watch again", [this] {
                                          answer_.responseMs += static_cast<int>(answering_.elapsed());
                                          answering_.invalidate();
                                          play();
                                      }});
    confirm->setEnabled(panel->isComplete());
    replay->setEnabled(answer_.replays < design.replayLimit);
    connect(panel, &AnswerPanel::changed, this, [this, panel, confirm] {
        panel->fillIn(answer_);
        confirm->setEnabled(panel->isComplete());
    });
    connect(panel, &AnswerPanel::confirmed, confirm, &QPushButton::click);
    connect(panel, &AnswerPanel::replayAsked, replay, &QPushButton::click);

    QStringList keys;
    if (design.method == Method::Pairs) keys << "← → choose";
    if (!design.scales.empty())
        keys << (design.scales.size() > 1 ? "1 to 5 rate · ↑ ↓ change question" : "1 to 5 rate");
    keys << "Enter confirms"
         << "R replays"
         << "Esc pauses";
    if (!replay->isEnabled()) keys.removeOne("R replays");
    resume_ = [this] { showAnswerPage(); };
    answering_.start();
    setPage(page(QString("%1 %2 of %3").arg(practice ? "Practice" : "Trial").arg(done + 1).arg(total),
                 column({progress, questions}, 1), {confirm, replay}, keys.join(" · "), panel));
}

void ParticipantWindow::confirmAnswer() {
    answer_.responseMs += static_cast<int>(answering_.elapsed());
    answering_.invalidate();
    store([answer = answer_](Session& session) { session.answer(answer); }, [this] { afterAnswer(); });
}

void ParticipantWindow::afterAnswer() {
    const bool practised = session_.position() == session_.design().practiceTrials;
    if (!practised && !session_.isBreakDue()) return showStage();
    resume_ = [this] { afterAnswer(); };
    setPage(messagePage(practised ? "That was the practice" : "Time for a break",
                        practised ? "If anything is unclear, please ask now. The next answers count."
                                  : "Rest your eyes for as long as you like.",
                        {{"Continue", [this] { beginTrial(); }}}));
}

void ParticipantWindow::pause() {
    if (!resume_) return;
    if (page_ == nullptr) noteShowing();
    player_->stop();
    if (answering_.isValid()) answer_.responseMs += static_cast<int>(answering_.elapsed());
    answering_.invalidate();
    retry_ = std::exchange(resume_, nullptr);
    std::vector<PageButton> buttons = {{"Continue", retry_}, {"Stop here", [this] { showEnd(); }}};
    QString text = "Take your time. You may also stop, without giving a reason.";
    if (!session_.code().empty()) {
        buttons.push_back({"Stop and erase my answers", [this] { offerErasure(); }});
        text += QString("\n\nYour code is %1.").arg(qString(session_.code()));
    }
    setPage(messagePage("Paused", text, buttons));
}

void ParticipantWindow::offerErasure() {
    const auto erase = [this] {
        store(&Session::withdraw, [this] {
            erased_ = true;
            showEnd();
        });
    };
    setPage(messagePage("Erase your answers?", "Everything that you have entered will be erased for good.",
                        {{"No, continue", retry_}, {"Yes, erase", erase}}));
}

void ParticipantWindow::showTrouble(const QString& title, const QString& message, const std::function<void()>& retry) {
    resume_ = nullptr;
    setPage(messagePage(title, "Please call the experimenter.\n\n" + message,
                        {{"Try again", retry}, {"Stop here", [this] { showEnd(); }}}));
}

void ParticipantWindow::showEnd() {
    QString text = QString("Your code is %1. Note it down if you may want your answers erased later.")
                       .arg(qString(session_.code()));
    if (session_.code().empty()) text = erased_ ? "Your answers have been erased." : "Nothing has been stored.";
    if (session_.isPreview()) text = "This was a preview. Nothing has been stored.";
    resume_ = nullptr;
    setPage(closingPage("Thank you", text + "\n\nPlease call the experimenter.", exitCode_, [this] {
        unlocked_ = true;
        close();
    }));
}

void ParticipantWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) pause();
}

void ParticipantWindow::closeEvent(QCloseEvent* event) {
    if (unlocked_ || exitCode_.isEmpty()) {
        player_->stop();
        emit closed();
    } else {
        event->ignore();
        pause();
    }
}

}  // namespace sightline::study
