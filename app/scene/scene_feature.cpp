#include "app/feature.h"
#include "core/base/error.h"
#include "learning/playback/playback.h"
#include "scene/project/examples.h"
#include "scene/project/project_file.h"
#include "scene/visibility/cover_report.h"
#include "widgets/scene/scene_workspace.h"

namespace sightline {
namespace {

Scene projectOrExample(const std::filesystem::path& file) {
    return file.empty() ? crossingExample() : readProject(file);
}

Json occlusion(Invocation& invocation) {
    SceneExportSettings settings;
    invocation.parse(only(settings.describe(), {"project", "policy", "guard", "time"}) +
                     SettingList{Setting("out", &settings.out, "File", "Also writes the table to this .csv file.")});
    if (!settings.out.empty() && lowerExtension(settings.out) != ".csv")
        throw InputError(settings.out, "should end in .csv");
    invocation.claim(settings.out);
    const Scene shown = playbackOf(settings.policy).show(projectOrExample(settings.project), settings.time);
    const Json report = coverReport(shown, measureOcclusion(shown));
    if (!settings.out.empty()) saveCoverReport(settings.out, report);
    return {{"in_sight", report}};
}

Json render(Invocation& invocation) {
    SceneExportSettings settings;
    invocation.parse(settings.describe());
    invocation.claim(settings.out);
    const int frames = exportSceneView(projectOrExample(settings.project), settings, invocation.progress());
    return {{"file", settings.out.string()}, {"frames", frames}};
}

}  // namespace

Feature sceneFeature() {
    return {{{"occlusion", "Print how much of each object holograms hide from each user", occlusion},
             {"render", "Save a view of an AR scene as a picture or a video", render, true}},
            {{"scene", "Scene", [](Document& document) { return new SceneWorkspace(document); }}}};
}

}  // namespace sightline
