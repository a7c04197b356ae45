#include "app/feature.h"
#include "core/base/error.h"
#include "learning/playback/playback.h"
#include "privacy/recording/recording.h"
#include "scene/project/examples.h"
#include "scene/project/project_file.h"
#include "scene/tracks/tracks.h"
#include "scene/visibility/cover_report.h"
#include "widgets/scene/recorded_head.h"
#include "widgets/scene/scene_workspace.h"

namespace sightline {
namespace {

Scene projectOrExample(const std::filesystem::path& file) {
    return file.empty() ? crossingExample() : readProject(file);
}

Json occlusion(Invocation& invocation) {
    SceneExportSettings settings;
    invocation.parse(only(settings.describe(),
                          {"project", "policy", "guard", "time", "perception", "latency", "pool", "link_latency"}) +
                     SettingList{Setting("out", &settings.out, "File", "Also writes the table to this .csv file.")});
    if (!settings.out.empty() && lowerExtension(settings.out) != ".csv")
        throw InputError(settings.out, "should end in .csv");
    invocation.claim(settings.out);
    const Progress& progress = invocation.progress();
    const Scene shown =
        playbackOf(settings.policy).show(projectOrExample(settings.project), settings.time, progress.part(0, 0.5));
    const Json report = coverReport(shown, measureOcclusion(shown, Measure::Objects, progress.part(0.5, 1)));
    if (!settings.out.empty()) saveCoverReport(settings.out, report);
    Json result = {{"in_sight", report}};
    result.update(perceptionReport(settings.policy.perception));
    return result;
}

Json render(Invocation& invocation) {
    SceneExportSettings settings;
    invocation.parse(settings.describe());
    invocation.claim(settings.out);
    const int frames = exportSceneView(projectOrExample(settings.project), settings, invocation.progress());
    return {{"file", settings.out.string()}, {"frames", frames}};
}

Json importTracksCommand(Invocation& invocation) {
    TrackImportSettings settings;
    std::filesystem::path headTurns;
    std::filesystem::path out;
    invocation.parse(
        settings.describe() +
        SettingList{Setting("head_turns", &headTurns, "Head turns", "A recording whose head turns the wearer makes."),
                    Setting("out", &out, "File", "The project to write.").required()});
    if (lowerExtension(out) != ".json") throw InputError(out, "the name must end in .json");
    invocation.claim(out);
    Scene scene = importTracks(settings, invocation.progress());
    if (!headTurns.empty()) turnHeadLike(scene.users.front(), headPosesOf(readRecording(headTurns)), scene.duration());
    writeProject(out, scene);
    return {{"objects", scene.objects.size()},
            {"seconds", scene.duration()},
            {"detections", scene.users.front().detections.all().size()},
            {"file", out.string()}};
}

}  // namespace

Feature sceneFeature() {
    return {{{"occlusion", "Print how much of each object holograms hide from each user", occlusion},
             {"render", "Save a view of an AR scene as a picture or a video", render, true},
             {"import-tracks", "Turn a KITTI drive or a table of tracks into a project", importTracksCommand}},
            {{"scene", "Scene", [](Document& document) { return new SceneWorkspace(document); }}}};
}

}  // namespace sightline
