#include "app/studio/main_window.h"

#include <QActionGroup>
#include <QMenuBar>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/common/workspace.h"

namespace sightline {

MainWindow::MainWindow(std::vector<WorkspaceEntry> entries) : stack_(new QStackedWidget) {
    setCentralWidget(stack_);
    auto* rail = new QToolBar("Workspaces");
    rail->setProperty("role", "rail");
    rail->setMovable(false);
    rail->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    rail->setIconSize({26, 26});
    addToolBar(Qt::LeftToolBarArea, rail);
    auto* group = new QActionGroup(this);
    for (WorkspaceEntry& entry : entries) {
        const QString id = qString(entry.id);
        QAction* action =
            rail->addAction(themedIcon(id), qString(entry.title), this, [this, id] { showWorkspace(id); });
        action->setCheckable(true);
        group->addAction(action);
        rail->widgetForAction(action)->setMinimumWidth(68);
        pages_.push_back({std::move(entry), action});
    }
    menuBar()->addMenu("&View")->addAction("Light or dark", this, [] { applyTheme({!currentTheme().dark}); });
    statusBar();
    connect(&document_, &Document::policyApplied, this, [this] { showWorkspace("scene"); });
    resize(1280, 720);
}

// Workspaces observe the document, so they go first.
MainWindow::~MainWindow() {
    delete stack_;
}

Workspace* MainWindow::showWorkspace(const QString& id) {
    const auto page = std::ranges::find_if(pages_, [&](const Page& each) { return qString(each.entry.id) == id; });
    if (page == pages_.end()) return nullptr;
    if (page->workspace == nullptr) {
        page->workspace = page->entry.create(document_);
        stack_->addWidget(page->workspace);
        connect(page->workspace, &Workspace::statusMessage, this,
                [this](const QString& text) { statusBar()->showMessage(text); });
        connect(page->workspace, &Workspace::showWorkspace, this, &MainWindow::showWorkspace);
    }
    page->action->setChecked(true);
    stack_->setCurrentWidget(page->workspace);
    return page->workspace;
}

}  // namespace sightline
