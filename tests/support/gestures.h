#pragma once

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QTest>
#include <QTimer>
#include <QWindow>

// Input as the window system delivers it: to the window, which then finds the widget, the shortcut or the menu.
namespace sightline::gesture {

inline QPoint inWindow(const QWidget& widget, const QPointF& position) {
    return widget.mapTo(widget.window(), position.toPoint());
}

inline void click(const QWidget& widget, const QPointF& position, Qt::MouseButton button = Qt::LeftButton,
                  Qt::KeyboardModifiers keys = {}) {
    QTest::mouseClick(widget.window()->windowHandle(), button, keys, inWindow(widget, position));
}

inline void doubleClick(const QWidget& widget, const QPointF& position) {
    QTest::mouseDClick(widget.window()->windowHandle(), Qt::LeftButton, {}, inWindow(widget, position));
}

/// `midway` runs while the button is still held.
inline void drag(const QWidget& widget, const QPointF& from, const QPointF& to, Qt::MouseButton button = Qt::LeftButton,
                 const std::function<void()>& midway = {}) {
    QWindow* window = widget.window()->windowHandle();
    QTest::mousePress(window, button, {}, inWindow(widget, from));
    for (const double share : {0.5, 1.0}) QTest::mouseMove(window, inWindow(widget, from + share * (to - from)));
    if (midway) midway();
    QTest::mouseRelease(window, button, {}, inWindow(widget, to));
}

inline void turnWheel(const QWidget& widget, const QPointF& position, int notches) {
    QWheelEvent wheel(inWindow(widget, position), widget.mapToGlobal(position), {}, {0, 120 * notches}, {}, {},
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(widget.window()->windowHandle(), &wheel);
}

inline void press(const QWidget& widget, const QKeySequence& keys) {
    QTest::keySequence(widget.window()->windowHandle(), keys);
}

/// Clicks the item of the open menu whose text contains `text`. Returns false if there is none.
[[nodiscard]] inline bool choose(const QString& text) {
    const auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    for (QAction* action : menu != nullptr ? menu->actions() : QList<QAction*>()) {
        if (!action->text().contains(text)) continue;
        click(*menu, menu->actionGeometry(action).center());
        return true;
    }
    return false;
}

/// Types `path` into the next file dialog.
inline void answerFileDialog(const std::filesystem::path& path) {
    QTimer::singleShot(20, [path] {
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr) return answerFileDialog(path);
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        name->setText(QString::fromStdString(path));
        QTest::keyClick(name, Qt::Key_Return);
    });
}

}  // namespace sightline::gesture
