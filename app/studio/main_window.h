#pragma once

#include <QMainWindow>

#include "app/feature.h"
#include "scene/project/document.h"

class QStackedWidget;

namespace sightline {

/// One window with a workspace per job.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(std::vector<WorkspaceEntry> entries = allFeatures().workspaces);
    ~MainWindow() override;

    Document& document() { return document_; }
    /// Makes the workspace if it is new. Returns null for an unknown id.
    Workspace* showWorkspace(const QString& id);

private:
    struct Page {
        WorkspaceEntry entry;
        QAction* action = nullptr;
        Workspace* workspace = nullptr;
    };

    Document document_;
    std::vector<Page> pages_;
    QStackedWidget* stack_;
};

}  // namespace sightline
