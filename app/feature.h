#pragma once

#include <functional>
#include <vector>

#include "app/cli/command.h"

namespace sightline {

class Document;
class Workspace;

struct WorkspaceEntry {
    /// Lower case; also names its icon.
    std::string id;
    std::string title;
    /// Called when the workspace is first shown. `document` is the open AR scene.
    std::function<Workspace*(Document& document)> create;
};

/// One area of the product, as the command line and the main window see it.
struct Feature {
    std::vector<Command> commands;
    std::vector<WorkspaceEntry> workspaces;
};

Feature sceneFeature();
Feature outputSecurityFeature();
Feature motionPrivacyFeature();
Feature compensationFeature();
Feature studyFeature();
Feature methodsFeature();

/// All the areas together, in the order that they are shown.
Feature allFeatures();

}  // namespace sightline
