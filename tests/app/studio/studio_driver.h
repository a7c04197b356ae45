#pragma once

#include <QMessageBox>
#include <QPushButton>
#include <QTableView>

#include "app/studio/main_window.h"
#include "core/pictures/image_file.h"
#include "tests/support/screenshot.h"
#include "widgets/common/theme.h"
#include "widgets/scene/scene_editor.h"
#include "widgets/scene/scene_workspace.h"

namespace sightline::test {

/// The real window, shown at 1280×720 on the Scene workspace.
struct Studio {
    Studio() {
        window.resize(1280, 720);
        window.show();
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window)) qFatal("The window did not open");
    }

    [[nodiscard]] const Scene& scene() { return window.document().scene(); }

    /// What the table says, once it has caught up.
    double cover(int object, int user) {
        if (!QTest::qWaitFor([&] { return workspace->live().isUpToDate(); }, 20'000)) return NAN;
        const QAbstractItemModel& table = *window.findChild<QTableView*>("coverTable")->model();
        const QVariant value = table.index(object, user).data(Qt::UserRole);
        return value.isValid() ? value.toDouble() : NAN;
    }

    MainWindow window;
    SceneWorkspace* workspace = static_cast<SceneWorkspace*>(window.showWorkspace("scene"));
    SceneEditor& editor = *workspace->findChild<SceneEditor*>();
};

/// Counts the pixels in the colour that marks a hidden hazard.
inline int warningStripes(const QImage& picture) {
    cv::Mat matches;
    cv::inRange(toColorMat(picture), cv::Scalar(170, 15, 0), cv::Scalar(190, 35, 25), matches);
    return cv::countNonZero(matches);
}

/// Presses the button of the next message box whose text contains `text`.
inline void answerWith(const QString& text) {
    QTimer::singleShot(20, [text] {
        const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (box == nullptr) return answerWith(text);
        for (QAbstractButton* button : box->buttons()) {
            if (button->text().remove('&').contains(text)) return button->click();
        }
        qFatal("No button says %s", qPrintable(text));
    });
}

}  // namespace sightline::test
