#pragma once

#include <QApplication>
#include <QMouseEvent>
#include <QTest>

namespace sightline::test {

/// QTest::mouseMove moves the real cursor, and reports no held button.
inline void dragTo(QWidget& widget, const QPointF& position, Qt::MouseButton held = Qt::LeftButton) {
    QMouseEvent move(QEvent::MouseMove, position, widget.mapToGlobal(position), Qt::NoButton, held, {});
    QApplication::sendEvent(&widget, &move);
}

inline void drag(QWidget& widget, const QPointF& from, const QPointF& to, Qt::MouseButton button = Qt::LeftButton) {
    QTest::mousePress(&widget, button, {}, from.toPoint());
    for (const double share : {0.5, 1.0}) dragTo(widget, from + share * (to - from), button);
    QTest::mouseRelease(&widget, button, {}, to.toPoint());
}

}  // namespace sightline::test
