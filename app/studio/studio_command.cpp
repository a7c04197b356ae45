#include "app/studio/studio_command.h"

#include <QApplication>
#include <QScreen>

#include "app/studio/main_window.h"
#include "core/files/files.h"
#include "scene/project/project_file.h"
#include "widgets/common/parts.h"

namespace sightline {
namespace {

Json openStudio(Invocation& invocation) {
    std::vector<std::string> ids = {"welcome"};
    std::ranges::transform(allFeatures().workspaces, std::back_inserter(ids), &WorkspaceEntry::id);
    std::filesystem::path project;
    std::string workspace = "scene";
    invocation.parse({Setting("project", &project, "Project", "A project to open; or a model, recording, run or study.")
                          .positional(),
                      Setting("workspace", &workspace, "Workspace", "The workspace to start in.").oneOf(ids)});
    MainWindow window;
    const bool isOtherKind = std::filesystem::exists(project) && lowerExtension(project) != ".json";
    if (!project.empty() && !isOtherKind)
        window.document().reset(readProject(project), std::filesystem::absolute(project));
    window.showWorkspace(QString::fromStdString(workspace));
    // Its frame needs room too.
    const bool fits = window.screen()->availableSize().height() > window.height() + 40;
    if (!fits) window.setWindowState(Qt::WindowMaximized);
    window.show();
    QTimer::singleShot(0, &window, [&] {
        window.autosave().offerRecovery();
        if (isOtherKind) attempt(&window, [&] { window.openPath(std::filesystem::absolute(project)); });
    });
    QApplication::exec();
    return {};
}

}  // namespace

Command studioCommand() {
    return {.name = "[PROJECT]", .summary = "Open the studio", .run = openStudio, .opensWindow = true};
}

}  // namespace sightline
