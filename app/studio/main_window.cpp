#include "app/studio/main_window.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>

#include "app/studio/menus.h"
#include "scene/project/project_file.h"
#include "widgets/classroom/lesson_bar.h"
#include "widgets/classroom/welcome_page.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/methods/methods_dialog.h"

namespace sightline {

MainWindow::MainWindow()
    : session_(document_, this),
      autosave_(document_, this),
      stack_(new QStackedWidget),
      lessonBar_(new LessonBar(document_, {[this](const QString& id) { return showWorkspace(id); },
                                           [this](Scene scene) { return session_.replaceWith(std::move(scene)); }})) {
    setCentralWidget(column({lessonBar_, stack_}, 1));
    centralWidget()->layout()->setSpacing(0);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    std::vector<WorkspaceEntry> entries = allFeatures().workspaces;
    entries.insert(entries.begin(), {"welcome", "Welcome", [this](Document&) {
                                         auto* page = new WelcomePage;
                                         connect(page, &WelcomePage::exampleChosen, &session_,
                                                 &ProjectSession::replaceWith);
                                         connect(page, &WelcomePage::lessonChosen, lessonBar_, &LessonBar::start);
                                         return page;
                                     }});
    addRail(std::move(entries));
    addMenus(*this);
    statusBar();

    for (const auto signal : {&Document::sceneReplaced, &Document::fileChanged})
        connect(&document_, signal, this, &MainWindow::showTitle);
    connect(&document_.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&document_, &Document::policyApplied, this, [this] { showWorkspace("scene"); });
    connect(&document_, &Document::sceneReplaced, this, [this] { showWorkspace("scene"); });
    connect(&session_, &ProjectSession::saved, this,
            [this](const QString& file) { statusBar()->showMessage("Saved " + file, 5000); });
    earlierListener_ = listenToNotices([this](const std::string& message) {
        QMetaObject::invokeMethod(
            this, [this, message] { statusBar()->showMessage("Warning: " + qString(message)); }, Qt::QueuedConnection);
    });
    showTitle();
    resize(QSize(1500, 900).boundedTo(screen()->availableSize()));
}

MainWindow::~MainWindow() {
    listenToNotices(earlierListener_);
    // Workspaces observe the document, so they go first.
    document_.undoStack().disconnect(this);
    delete takeCentralWidget();
}

void MainWindow::addRail(std::vector<WorkspaceEntry> entries) {
    auto* rail = new QToolBar("Workspaces");
    rail->setProperty("role", "rail");
    rail->setMovable(false);
    rail->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    rail->setIconSize({26, 26});
    addToolBar(Qt::LeftToolBarArea, rail);
    auto* group = new QActionGroup(this);
    for (WorkspaceEntry& entry : entries) {
        const QString id = qString(entry.id);
        const QKeySequence shortcut(QString("Ctrl+%1").arg(pages_.size()));
        QAction* action =
            rail->addAction(themedIcon(id), qString(entry.title), shortcut, this, [this, id] { showWorkspace(id); });
        action->setToolTip(action->text() + " (" + shortcut.toString() + ")");
        action->setCheckable(true);
        group->addAction(action);
        rail->widgetForAction(action)->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        rail->layout()->setAlignment(rail->widgetForAction(action), {});
        pages_.push_back({std::move(entry), action});
    }
}

Workspace& MainWindow::workspaceOf(Page& page) {
    if (page.workspace == nullptr) {
        page.workspace = page.entry.create(document_);
        // On a small screen a crowded workspace scrolls, and never forces the window larger.
        auto* area = new QScrollArea;
        area->setWidgetResizable(true);
        area->setWidget(page.workspace);
        stack_->addWidget(area);
        connect(page.workspace, &Workspace::statusMessage, this,
                [this](const QString& text) { statusBar()->showMessage(text); });
        connect(page.workspace, &Workspace::showWorkspace, this, &MainWindow::showWorkspace);
    }
    return *page.workspace;
}

Workspace* MainWindow::showWorkspace(const QString& id) {
    const auto page = std::ranges::find_if(pages_, [&](const Page& each) { return qString(each.entry.id) == id; });
    if (page == pages_.end()) return nullptr;
    if (page->workspace == nullptr || page->workspace != currentWorkspace()) statusBar()->clearMessage();
    page->action->setChecked(true);
    stack_->setCurrentWidget(workspaceOf(*page).parentWidget()->parentWidget());
    return page->workspace;
}

Workspace* MainWindow::currentWorkspace() const {
    return stack_->count() > 0 ? stack_->currentWidget()->findChild<Workspace*>() : nullptr;
}

void MainWindow::openPath(const std::filesystem::path& path) {
    if (looksLikeProject(path)) return session_.open(path);
    // Any folder may hold recordings, so those who can tell their own by a file in it are asked first.
    for (const auto& [id, file] :
         {std::pair("study", "study.sqlite"), {"train", "run.json"}, {"tradeoff", "sweep.json"}}) {
        std::error_code ignored;
        if ((path.filename() == file || exists(path / file, ignored)) && showWorkspace(id)->openPath(path)) return;
    }
    if (currentWorkspace()->openPath(path)) return;
    for (Page& page : pages_) {
        if (page.workspace == currentWorkspace() || !workspaceOf(page).openPath(path)) continue;
        showWorkspace(qString(page.entry.id));
        return;
    }
    showError(this, qString(path) + " is not a project, model, picture, recording, run or study.");
}

void MainWindow::editOwnMethods() {
    auto* dialog = new MethodsDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &MethodsDialog::added, this, [this](const OwnMethod& method) {
        if (method.kind == OwnMethod::Kind::Program) consent_.allow(method.source);
        offerInOpenLists(*stack_, method);
    });
    dialog->open();
}

void MainWindow::showTitle() {
    QString name = document_.file().empty() ? "Untitled scene" : qString(document_.file().filename());
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*] – Sightline");
    setWindowModified(document_.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->ignore();
    for (const Page& page : pages_) {
        const QString loss = page.workspace != nullptr ? page.workspace->unsavedWork() : QString();
        if (loss.isEmpty()) continue;
        showWorkspace(qString(page.entry.id));
        QMessageBox question(QMessageBox::Warning, "Sightline", loss, QMessageBox::Close | QMessageBox::Cancel, this);
        question.setTextFormat(Qt::PlainText);
        question.setDefaultButton(QMessageBox::Cancel);
        if (question.exec() != QMessageBox::Close) return;
    }
    event->setAccepted(session_.confirmDiscard());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    // Later, so that a question does not keep the program that the files came from waiting.
    QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls()] {
        for (const QUrl& url : urls) {
            if (url.isLocalFile()) attempt(this, [&] { openPath(toPath(url.toLocalFile())); });
        }
    });
}

}  // namespace sightline
