#include "learning/playback/scene_export.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/pictures/image_file.h"
#include "core/video/video_writer.h"
#include "learning/playback/playback.h"
#include "scene/geometry/orbit.h"
#include "scene/model/shapes.h"
#include "scene/visibility/user_picture.h"

namespace sightline {
namespace {

constexpr double exportFramesPerSecond = 30;
constexpr int maxExportHeight = 4320;

std::size_t userIndex(const Scene& scene, const std::string& wanted) {
    std::vector<std::string> names;
    std::ranges::transform(scene.users, std::back_inserter(names), &User::name);
    if (std::ranges::count(names, wanted) == 1) return std::ranges::find(names, wanted) - names.begin();
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (wanted == std::to_string(i + 1)) return i;
    }
    throw InputError(fmt::format("\"{}\" is not the name of one user, nor a number from 1 to {}. The users are: {}",
                                 wanted, names.size(), fmt::join(names, ", ")));
}

}  // namespace

SettingList PolicyChoice::describe() {
    return SettingList{
               Setting("policy", &name, "Policy", "The output policy that places the holograms, or a run's folder.")
                   .suggesting(policyNames()),
               Setting("guard", &guard, "Guard", "After a policy, move or hide whatever still hides a hazard.")} +
           perception.describe();
}

Playback playbackOf(const PolicyChoice& policy) {
    return Playback(loadPolicy(policy.name),
                    {.guard = policy.guard && policy.name != "none", .perception = policy.perception});
}

SettingList SceneExportSettings::describe() {
    return SettingList{
               Setting("project", &project, "Project", "A project file. Without one, the crossing example.")
                   .positional(),
               Setting("out", &out, "File", "A .png picture, or an .mp4 or lossless .y4m video.").required(),
               Setting("user", &user, "User", "Whose view, by name or number from 1. Without one, an overview.")} +
           policy.describe() +
           SettingList{
               Setting("time", &time, "Time", "Of the picture, or of a video's start.").in("s").between(0, maxSeconds),
               Setting("seconds", &seconds, "Length", "Of a video; by default until the scene rests, and at least 4.")
                   .in("s")
                   .between(0.1, 3600),
               Setting("width", &width, "Width", "Of the picture.").in("px").between(64, 7680),
               Setting("mark_hidden", &markHidden, "Mark", "Stripe the parts of hazards that holograms hide.")};
}

int exportSceneView(const Scene& scene, const SceneExportSettings& settings, const Progress& progress) {
    const bool overview = settings.user.empty();
    const std::size_t user = overview ? 0 : userIndex(scene, settings.user);
    const Eigen::AlignedBox3d bounds = worldBounds(scene).merged(worldBounds(sceneAt(scene, scene.duration())));
    Camera camera = overview ? Orbit().framing(bounds, 16.0 / 9).camera(settings.width, settings.width * 9 / 16)
                             : scene.users[user].camera(settings.width);
    if (camera.height > maxExportHeight) {
        throw InputError(fmt::format("That view would be {} pixels high, and the limit is {}. Ask for a smaller width.",
                                     camera.height, maxExportHeight));
    }
    Playback playback = playbackOf(settings.policy);
    const auto picture = [&](double seconds, const Progress& playing) {
        const Scene shown = playback.show(scene, seconds, playing);
        if (!overview) camera.pose = shown.users[user].pose();
        return renderScene(shown, camera, overview ? noEntity : shown.users[user].id,
                           {settings.markHidden && !overview, 2});
    };
    const std::string extension = lowerExtension(settings.out);
    if (extension == ".png") {
        writePng(settings.out, picture(settings.time, progress));
        return 1;
    }
    if (extension != ".mp4" && extension != ".y4m") throw InputError(settings.out, "should end in .png, .mp4 or .y4m");
    // H.264 needs even sides.
    camera.width += camera.width % 2;
    camera.height += camera.height % 2;
    const double seconds = settings.seconds.value_or(std::max(4.0, scene.duration() - settings.time));
    const int frames = static_cast<int>(std::ceil(seconds * exportFramesPerSecond));
    const auto video = createVideo(settings.out, {camera.width, camera.height}, exportFramesPerSecond);
    for (int frame = 0; frame < frames; ++frame) {
        const double done = double(frame) / frames;
        progress.report(done, "Rendering the video");
        video->add(picture(settings.time + frame / exportFramesPerSecond, progress.part(done, done)));
    }
    video->finish();
    return frames;
}

}  // namespace sightline
