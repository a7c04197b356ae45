#include "widgets/study/participant/press_guard.h"

#include <QApplication>
#include <QKeyEvent>

namespace sightline::study {

PressGuard::PressGuard(QWidget& window) : window_(window) {
    QApplication::instance()->installEventFilter(this);
}

bool PressGuard::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey = event->type() == QEvent::KeyPress;
    if (!isKey && event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick)
        return false;
    if (end_.hasExpired() || !watched->isWidgetType() || static_cast<QWidget*>(watched)->window() != &window_)
        return false;
    if (!isKey) return true;
    const int key = static_cast<QKeyEvent*>(event)->key();
    // In a text field a space only types.
    return key == Qt::Key_Return || key == Qt::Key_Enter ||
           (key == Qt::Key_Space && !watched->inherits("QPlainTextEdit"));
}

}  // namespace sightline::study
