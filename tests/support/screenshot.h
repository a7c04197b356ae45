#pragma once

#include <QAbstractButton>
#include <QTest>

namespace sightline::test {

/// Saves <name>.png in the folder that SIGHTLINE_SCREENSHOTS names, if it is set.
inline void keepScreenshot(QWidget& widget, const QString& name) {
    const QString folder = qEnvironmentVariable("SIGHTLINE_SCREENSHOTS");
    if (folder.isEmpty()) return;
    QTest::qWait(600);
    widget.grab().save(folder + "/" + name + ".png");
}

/// Clicks the visible, enabled button with this text. Returns false if there is none.
[[nodiscard]] inline bool click(const QWidget& within, const QString& text) {
    for (QAbstractButton* button : within.findChildren<QAbstractButton*>()) {
        if (button->text() != text || !button->isVisible() || !button->isEnabled()) continue;
        QTest::mouseClick(button, Qt::LeftButton, {}, {std::min(8, button->width() / 2), button->height() / 2});
        return true;
    }
    return false;
}

}  // namespace sightline::test
