#pragma once

#include <QLabel>
#include <QSignalSpy>
#include <QWindow>

#include "study/design/wording.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"
#include "widgets/study/participant/participant_window.h"

namespace sightline::study {

/// Through the window system, at a share of the widget's width.
inline void clickAt(const QWidget& widget, double share = 0.5) {
    const QPoint place =
        widget.mapTo(widget.window(), QPoint(qRound(share * (widget.width() - 1)), widget.height() / 2));
    QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, {}, place);
}

inline void typeOn(const QWidget& widget, const QString& text) {
    for (const QChar letter : text) QTest::keyClick(widget.window()->windowHandle(), letter.toLatin1());
}

/// The visible, enabled button with this text, or null.
inline QAbstractButton* buttonIn(const QWidget& within, const QString& text) {
    for (QAbstractButton* button : within.findChildren<QAbstractButton*>()) {
        if (button->text().remove(QChar(0x200e)) == text && button->isVisible() && button->isEnabled()) return button;
    }
    return nullptr;
}

/// Waits until there is such a button, and clicks it.
[[nodiscard]] inline bool clickSoon(const QWidget& within, const QString& text) {
    const auto isThere = [&] {
        return buttonIn(within, text) != nullptr && buttonIn(within, text)->window()->windowHandle()->isExposed();
    };
    if (!QTest::qWaitFor(isThere, 30'000)) return false;
    QApplication::processEvents();
    if (const QAbstractButton* button = buttonIn(within, text)) clickAt(*button, 0.1);
    return true;
}

inline constexpr int enter = Qt::Key_Return;
inline constexpr int tab = Qt::Key_Tab;
inline constexpr int escape = Qt::Key_Escape;

/// Someone at the keyboard, who knows only what the window shows. Their keys go through the window system.
class Visitor : public QObject {
public:
    explicit Visitor(Session session, const QString& exitCode = {}, QSize size = {960, 600})
        : window(std::move(session), exitCode), pages_(&window, &ParticipantWindow::pageShown) {
        // A program is quicker than any double click.
        window.guard().setDuration(0);
        window.guard().start();
        window.resize(size);
        window.show();
        window.activateWindow();
        connect(&player(), &ClipPlayer::frameDrawn, this, &Visitor::look, Qt::QueuedConnection);
        if (!QTest::qWaitForWindowActive(&window)) throw std::runtime_error("the window got no focus");
    }

    [[nodiscard]] ClipPlayer& player() const { return *window.findChild<ClipPlayer*>(); }
    void press(int key) const { QTest::keyClick(window.windowHandle(), static_cast<Qt::Key>(key)); }
    void type(const QString& text) const { typeOn(window, text); }

    /// Presses `keys`, and returns all the text of the page that comes next.
    QString go(std::initializer_list<int> keys) {
        return after([&] {
            for (const int key : keys) press(key);
        });
    }

    QString click(const QString& button) {
        return after([&] { std::ignore = clickSoon(window, button); });
    }

    QString after(const std::function<void()>& act) {
        pages_.clear();
        shown.clear();
        act();
        if (pages_.empty() && !pages_.wait(20'000))
            throw std::runtime_error("no page came after: " + text().toStdString());
        QApplication::processEvents();
        if (text().contains("Secret")) throw std::runtime_error("a condition's name is shown");
        // A busy machine misses these short clips now and then.
        return patient && text().contains(phrase(window.session().design(), "not_shown")) ? go({enter}) : text();
    }

    /// Consents and starts.
    QString begin() {
        go({tab, enter});
        return go({enter});
    }

    /// What the page was about, watched again if it went by unseen.
    Trial seenTrial() {
        const Design& design = window.session().design();
        const bool sequence = design.presentation == Presentation::Sequence;
        while (shown.size() < (sequence ? 2 : 1)) go({Qt::Key_R});
        return {shown[0].excerpt, shown[0].left, design.showsTwo() ? shown.back().right : noCondition};
    }

    [[nodiscard]] QString text() const {
        QStringList parts = {window.windowTitle()};
        for (const QWidget* each : window.findChildren<QWidget*>()) {
            if (each->isVisible()) parts << each->property("text").toString();
        }
        return parts.join('\n');
    }

    ParticipantWindow window;
    /// What the two ends of the picture have shown since the last page, each time that it changed.
    std::vector<Trial> shown;
    bool sawClipsOutOfStep = false;
    bool patient = true;

private:
    void look() {
        const QImage picture = player().grab(player().pictureRect().toRect()).toImage();
        const QColor left = picture.pixelColor(2, 2);
        const QColor right = picture.pixelColor(picture.width() - 3, 2);
        const bool isClip = left.blue() < 40;
        if (!isClip) return;
        sawClipsOutOfStep = sawClipsOutOfStep || left.green() != right.green();
        const Trial now = {left.blue(), left.red() / redPerCondition, right.red() / redPerCondition};
        if (shown.empty() || shown.back() != now) shown.push_back(now);
    }

    QSignalSpy pages_;
};

}  // namespace sightline::study
