#pragma once

#include <QBoxLayout>
#include <QElapsedTimer>
#include <QPushButton>

#include "study/store/session.h"
#include "widgets/common/job.h"
#include "widgets/study/participant/clip_player.h"
#include "widgets/study/participant/pages.h"
#include "widgets/study/participant/press_guard.h"

namespace sightline::study {

/// Takes one participant through a study. It shows no condition's name and no result, and looks the same in any theme.
class ParticipantWindow : public QWidget {
    Q_OBJECT

public:
    /// With an `exitCode`, the window closes only once that has been typed on its last page.
    explicit ParticipantWindow(Session session, QString exitCode = {});

    /// Fills the screen and takes the keyboard.
    void present();
    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] PressGuard& guard() { return guard_; }

signals:
    /// A page is up and takes input.
    void pageShown();
    void closed();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    [[nodiscard]] QString say(const std::string& key) const;
    /// Null leaves only the grey. A page that no press brought up need not be `guarded`.
    void setPage(QWidget* page, bool guarded = true);
    void showMessage(const QString& title, const QString& text, const std::vector<PageButton>& buttons);
    /// Stores a step away from this thread, and then goes on.
    void store(const std::function<void(Session&)>& step, const std::function<void()>& then);

    void showStage();
    void showConsent();
    void showQuestion(int index);
    void showInstructions();
    void pause();
    void stopEarly();
    void offerErasure();
    void showTrouble(const QString& title, const QString& message, const std::function<void()>& retry);
    void showEnd();

    // In participant_trials.cpp.
    void beginTrial();
    void play();
    void notePress();
    void noteShowing();
    void afterShowing();
    void showAnswerPage(bool guarded);
    void stopAnswerClock();
    void storeAnswer();
    void afterAnswer();

    Session session_;
    QString exitCode_;
    ClipPlayer* player_;
    QPushButton* pauseButton_;
    QHBoxLayout* pageRow_;
    PressGuard guard_;
    QWidget* page_ = nullptr;
    /// Goes back to where the participant was. Empty where there is nothing to pause.
    std::function<void()> resume_;
    std::function<void()> retry_;
    /// A question, kept aside during a pause with whatever has been typed.
    QWidget* heldPage_ = nullptr;

    Answer answer_;
    bool seen_ = false;
    bool playing_ = false;
    /// Some of the current clip has been drawn, or may have been before a session was resumed.
    bool glimpsed_ = false;
    QElapsedTimer answering_;
    bool instructed_ = false;
    bool erased_ = false;
    bool unlocked_ = false;
    Job saving_;
};

}  // namespace sightline::study
