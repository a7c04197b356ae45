#include "app/studio/menus.h"

#include <QApplication>
#include <QClipboard>
#include <QMenuBar>
#include <QMessageBox>
#include <QStatusBar>

#include "app/studio/main_window.h"
#include "core/pictures/image_file.h"
#include "core/process/version.h"
#include "widgets/classroom/lesson_bar.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/common/workspace.h"

namespace sightline {
namespace {

/// In a menu, a lone ampersand would mark a shortcut.
QString menuText(QString text) {
    return text.replace('&', "&&");
}

void addFileMenu(MainWindow& window) {
    ProjectSession* session = &window.session();
    QMenu* menu = window.menuBar()->addMenu("&File");
    menu->addAction("&New scene", QKeySequence::New, session, [session] { session->replaceWith({}); });
    menu->addAction("&Open project…", QKeySequence::Open, session, &ProjectSession::askAndOpen);
    QMenu* recent = menu->addMenu("Open &recent");
    QObject::connect(menu, &QMenu::aboutToShow, recent, [recent, session] {
        recent->clear();
        for (const QString& file : ProjectSession::recentFiles()) {
            recent->addAction(menuText(file), session, [session, file] { session->open(toPath(file)); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addSeparator();
    menu->addAction("&Save", QKeySequence::Save, &window, [&window] {
        if (!window.currentWorkspace()->save()) window.session().save();
    });
    menu->addAction("Save project &as…", QKeySequence("Ctrl+Shift+S"), session, &ProjectSession::saveAs);
    menu->addAction("Save a picture of the &workspace…", &window, [&window] {
        const QImage picture = window.currentWorkspace()->grab().toImage();
        const auto file = askSaveFile(&window, "Save a picture", "PNG (*.png)", "workspace");
        if (!file.empty()) attempt(&window, [&] { writePng(file, picture); });
    });
    menu->addSeparator();
    menu->addAction("Your own methods…", &window, &MainWindow::editOwnMethods);
    menu->addSeparator();
    menu->addAction("&Quit", QKeySequence("Ctrl+Q"), &window, &QWidget::close);
}

void addEditMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu("&Edit");
    QUndoStack& stack = window.document().undoStack();
    QAction* undo = stack.createUndoAction(&window);
    QAction* redo = stack.createRedoAction(&window);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    for (QAction* action : {undo, redo}) {
        menu->addAction(action);
        // They act on the scene, which must not change unseen.
        QObject::connect(action, &QAction::triggered, &window, [&window] { window.showWorkspace("scene"); });
    }
    menu->addSeparator();
    menu->addAction("&Copy as command", QKeySequence("Ctrl+Shift+C"), &window, [&window] {
        attempt(&window, [&] {
            const QString command = qString(window.currentWorkspace()->command());
            if (!command.isEmpty()) QApplication::clipboard()->setText(command);
            window.statusBar()->showMessage(command.isEmpty() ? "There is no command for this page."
                                                              : "Copied: " + command);
        });
    });
}

void addViewMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu("&View");
    QAction* light = menu->addAction("&Light theme", QKeySequence("Ctrl+T"), &window, [](bool on) {
        applyTheme({.dark = !on, .presentation = currentTheme().presentation});
        storeTheme(currentTheme());
    });
    light->setCheckable(true);
    light->setChecked(!currentTheme().dark);
    QAction* present = menu->addAction("&Presentation mode", QKeySequence("F11"), &window, [&window](bool on) {
        applyTheme({.dark = currentTheme().dark, .presentation = on});
        window.setWindowState(window.windowState().setFlag(Qt::WindowFullScreen, on));
    });
    present->setCheckable(true);
}

void addHelpMenu(MainWindow& window) {
    QMenu* menu = window.menuBar()->addMenu("&Help");
    for (const Lesson& lesson : lessons()) {
        menu->addAction("Lesson: " + lesson.title, &window, [&window, &lesson] { window.lessonBar().start(lesson); });
    }
    menu->addSeparator();
    menu->addAction("&About Sightline", &window, [&window] {
        QMessageBox::about(
            &window, "About Sightline",
            QString("Sightline %1\n\nA studio for experiments on the safety of AR and the privacy of VR.\n"
                    "Free software under the GNU GPL, version 3 or later.")
                .arg(version()));
    });
}

}  // namespace

void addMenus(MainWindow& window) {
    addFileMenu(window);
    addEditMenu(window);
    addViewMenu(window);
    addHelpMenu(window);
}

}  // namespace sightline
