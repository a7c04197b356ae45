#include "app/feature.h"
#include "app/study/study_commands.h"
#include "widgets/study/study_workspace.h"

namespace sightline {

Feature studyFeature() {
    using namespace study;
    return {
        {
            {"study new", "Make a user study from a template, a design file or videos", newCommand},
            {"study design", "Print, change or write out a study's design", designCommand},
            {"study duplicate", "Make a new study with another's design and clips", duplicateCommand},
            {"study show", "Show a study's size, state and participants", showCommand},
            {"study power", "Find how many participants a study needs, by simulation", powerCommand},
            {"study wording", "Write the design with every phrase of the participant's window, to edit",
             wordingCommand},
            {"study render", "Render the clips that a study lacks", renderCommand},
            {.name = "study run", .summary = "Run one participant's session", .run = runCommand, .opensWindow = true},
            {"study withdraw", "Erase a participant", withdrawCommand},
            {"study merge", "Add the participants from other machines' copies", mergeCommand},
            {"study simulate", "Make a separate study with made-up answers, to try the analysis", simulateCommand},
            {"study import", "Make a study of answers that another program collected", importCommand},
            {"study analyse", "Print a study's statistics", analyseCommand},
            {.name = "study export",
             .summary = "Write the report, tables and figures",
             .run = exportCommand,
             .draws = true},
        },
        {{"study", "Study", [](Document&) -> Workspace* { return new StudyWorkspace; }}},
    };
}

}  // namespace sightline
