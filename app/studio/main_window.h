#pragma once

#include <QMainWindow>

#include "app/feature.h"
#include "app/studio/autosave.h"
#include "app/studio/project_session.h"
#include "core/base/notice.h"
#include "widgets/methods/program_consent.h"

class QStackedWidget;

namespace sightline {

class LessonBar;

/// One window with a workspace per job.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return document_; }
    ProjectSession& session() { return session_; }
    Autosave& autosave() { return autosave_; }
    LessonBar& lessonBar() { return *lessonBar_; }

    /// Makes the workspace if it is new. Returns null for an unknown id.
    Workspace* showWorkspace(const QString& id);
    [[nodiscard]] Workspace* currentWorkspace() const;
    /// Gives a file or folder to the workspace whose kind it is, starting with the one on show.
    void openPath(const std::filesystem::path& path);
    void editOwnMethods();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Page {
        WorkspaceEntry entry;
        QAction* action = nullptr;
        Workspace* workspace = nullptr;
    };
    void addRail(std::vector<WorkspaceEntry> entries);
    Workspace& workspaceOf(Page& page);
    void showTitle();

    NoticeListener earlierListener_;
    ProgramConsent consent_{*this};
    Document document_;
    ProjectSession session_;
    Autosave autosave_;
    std::vector<Page> pages_;
    QStackedWidget* stack_;
    LessonBar* lessonBar_;
};

}  // namespace sightline
