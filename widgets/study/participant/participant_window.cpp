#include "widgets/study/participant/participant_window.h"

#include <QKeyEvent>
#include <QScreen>

#include "study/design/wording.h"
#include "widgets/common/qt_text.h"
#include "widgets/study/participant/open_sessions.h"
#include "widgets/study/participant/question_page.h"

namespace sightline::study {
namespace {

constexpr const char* participantStyle = R"(
* { font-size: 19px; color: #f4f4f4; }
#page { background: #333333; border-radius: 12px; }
#title { font-size: 25px; font-weight: 600; }
#keys, #point { font-size: 15px; color: #c4c4c4; }
#item { font-size: 17px; }
#ask { border-radius: 8px; }
#ask[marked="true"] { background: #414a52; }
QScrollArea, QScrollArea > QWidget, QScrollArea > QWidget > QWidget { background: #333333; border: none; }
QScrollBar::handle { background: #8c8c8c; }
QPushButton { background: #4a4a4a; border: 2px solid #6a6a6a; border-radius: 8px; padding: 7px 20px; outline: none; }
QPushButton:focus, QPushButton:hover { border-color: #9fd0f0; }
QPushButton:checked { background: #9fd0f0; border-color: #9fd0f0; color: #101010; }
QPushButton:disabled { background: #3a3a3a; border-color: #444444; color: #8c8c8c; }
QPushButton#choice { padding: 7px 2px; }
QPushButton#cell { font-size: 14px; padding: 1px 2px; min-height: 0; border-radius: 6px; }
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

Display displayOf(const QScreen& screen) {
    const QSize pixels = screen.size() * screen.devicePixelRatio();
    const QString model = (screen.manufacturer() + " " + screen.model()).trimmed();
    return {(model.isEmpty() ? screen.name() : model).toStdString(), pixels.width(), pixels.height(),
            screen.physicalSize().width(), screen.refreshRate()};
}

}  // namespace

ParticipantWindow::ParticipantWindow(Session session, QString exitCode)
    : session_(std::move(session)),
      exitCode_(std::move(exitCode)),
      player_(new ClipPlayer),
      pauseButton_(pageButton({say("pause"), [this] { pause(); }})),
      pageRow_(new QHBoxLayout),
      guard_(*this),
      glimpsed_(session_.stage() == Session::Stage::Trials) {
    setWindowTitle(say("window_title"));
    setLayoutDirection(study::isRightToLeft(session_.design()) ? Qt::RightToLeft : Qt::LeftToRight);
    setStyleSheet(participantStyle);
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(0, 0, 0, 0);
    outer->addWidget(player_);
    auto* around = new QVBoxLayout(player_);
    // A tall page must not stretch the window beyond the screen, which would push the clips off centre.
    around->setSizeConstraint(QLayout::SetNoConstraint);
    player_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    pauseButton_->setObjectName("pause");
    pauseButton_->setFocusPolicy(Qt::NoFocus);
    around->setContentsMargins(4, 12, 4, 4);
    // In a row of its own, a page is asked for its height at its own width, and not at the window's.
    pageRow_->addStretch();
    pageRow_->addStretch();
    around->addStretch();
    around->addLayout(pageRow_);
    around->addStretch();
    around->addWidget(pauseButton_, 0, Qt::AlignLeft);

    connect(player_, &ClipPlayer::frameDrawn, this, [this] { glimpsed_ = true; });
    connect(player_, &ClipPlayer::finished, this, &ParticipantWindow::afterShowing);
    connect(player_, &ClipPlayer::failed, this,
            [this](const QString& message) { showTrouble(say("cannot_play"), message, [this] { play(); }); });
    connect(&saving_, &Job::failed, this,
            [this](const QString& message) { showTrouble(say("cannot_save"), message, retry_); });
    if (!session_.code().empty()) noteSessionOpen(session_.folder());
    showStage();
}

void ParticipantWindow::present() {
    setGeometry(screen()->geometry());
    showFullScreen();
    activateWindow();
}

QString ParticipantWindow::say(const std::string& key) const {
    return phrase(session_.design(), key);
}

void ParticipantWindow::setPage(QWidget* page, bool guarded) {
    if (guarded) guard_.start();
    playing_ = false;
    player_->setFocus();
    player_->unsetCursor();
    if (page_ != nullptr) {
        page_->hide();
        pageRow_->removeWidget(page_);
        if (page_ != heldPage_) page_->deleteLater();
    }
    page_ = page;
    pauseButton_->setVisible(static_cast<bool>(resume_));
    if (page == nullptr) return;
    page->setFixedWidth(std::min(pageWidth, screen()->geometry().width() - 16));
    pageRow_->insertWidget(1, page);
    page->show();
    page->setFocus();
    emit pageShown();
}

void ParticipantWindow::showMessage(const QString& title, const QString& text, const std::vector<PageButton>& buttons) {
    setPage(messagePage(session_.design(), title, text, buttons));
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
        return showQuestion(session_.openPage());
    }
}

void ParticipantWindow::showConsent() {
    const auto agree = [this] {
        if (!session_.isPreview()) noteSessionOpen(session_.folder());
        store([display = displayOf(*screen())](Session& session) { session.consent(display); },
              [this] { showStage(); });
    };
    const Design& design = session_.design();
    resume_ = [this] { showConsent(); };
    setPage(messagePage(design, qString(design.title), qString(design.consent),
                        {{say("agree"), agree}, {say("decline"), [this] { showEnd(); }}}, true));
}

void ParticipantWindow::showQuestion(int index) {
    const auto replied = [this, index](const Replies& replies) {
        heldPage_ = nullptr;
        // After Back, the pages that were answered come again.
        const bool isLast = index + 1 == std::ssize(session_.pages());
        store([replies](Session& session) { session.reply(replies); },
              [this, index, isLast] { isLast ? showStage() : showQuestion(index + 1); });
    };
    const auto back = [this, index] {
        heldPage_ = nullptr;
        showQuestion(index - 1);
    };
    if (heldPage_ == nullptr) heldPage_ = questionPage(session_, index, replied, back);
    resume_ = [this, index] { showQuestion(index); };
    setPage(heldPage_);
}

void ParticipantWindow::showInstructions() {
    QString text = qString(session_.design().instructions);
    if (session_.position() < session_.design().practiceTrials) text += "\n\n" + say("practice_first");
    const auto start = [this] {
        instructed_ = true;
        beginTrial();
    };
    resume_ = [this] { showInstructions(); };
    showMessage(say(session_.position() > 0 ? "welcome_back" : "instructions"), text.trimmed(),
                {{say("start"), start}});
}

void ParticipantWindow::pause() {
    if (!resume_) return;
    if (playing_) noteShowing();
    player_->stop();
    stopAnswerClock();
    retry_ = std::exchange(resume_, nullptr);
    std::vector<PageButton> buttons = {{say("continue"), retry_}, {say("stop"), [this] { stopEarly(); }}};
    QString text = say("paused_text");
    if (!session_.code().empty()) {
        buttons.push_back({say("stop_and_erase"), [this] { offerErasure(); }});
        text += "\n\n" + say("your_code").arg(qString(session_.code()));
    }
    showMessage(say("paused"), text, buttons);
}

void ParticipantWindow::stopEarly() {
    if (session_.stage() != Session::Stage::Trials) return showEnd();
    session_.stop();
    showStage();
}

void ParticipantWindow::offerErasure() {
    const auto erase = [this] {
        store(&Session::withdraw, [this] {
            erased_ = true;
            showEnd();
        });
    };
    showMessage(say("erase"), say("erase_text"), {{say("erase_no"), retry_}, {say("erase_yes"), erase}});
}

void ParticipantWindow::showTrouble(const QString& title, const QString& message, const std::function<void()>& retry) {
    resume_ = nullptr;
    showMessage(title, say("call") + "\n\n" + message,
                {{say("try_again"), retry}, {say("stop"), [this] { stopEarly(); }}});
}

void ParticipantWindow::showEnd() {
    QString text = say("your_code").arg(qString(session_.code())) + " " + say("note_code");
    if (session_.code().empty() || session_.isPreview()) text = say(erased_ ? "erased" : "nothing_stored");
    if (!session_.isPreview()) noteSessionOver(session_.folder());
    resume_ = nullptr;
    setPage(closingPage(session_.design(), text + "\n\n" + say("call"), exitCode_, [this] {
        unlocked_ = true;
        close();
    }));
}

void ParticipantWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) pause();
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat()) notePress();
}

void ParticipantWindow::mousePressEvent(QMouseEvent* /*event*/) {
    notePress();
}

void ParticipantWindow::changeEvent(QEvent* event) {
    // Another window may lie over the clips now, while their frames are still drawn.
    if (event->type() == QEvent::ActivationChange && !isActiveWindow() && playing_) pause();
    QWidget::changeEvent(event);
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
