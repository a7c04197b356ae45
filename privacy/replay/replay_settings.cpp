#include "privacy/replay/replay_settings.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include "core/base/error.h"
#include "privacy/replay/headset.h"
#include "scene/world/world.h"

namespace sightline {

SettingList ReplaySettings::describe() {
    SettingList disturbing = disturb.describe();
    std::ranges::find(disturbing, "seed", &Setting::key)->help = "Chooses the disturber's noise.";
    std::vector<std::string> headsets = headsetNames();
    headsets.insert(headsets.begin(), "none");
    return SettingList{
               Setting("file", &recording, "Recording", "Without one, the synthetic walker is replayed.").positional(),
               Setting("world", &world, "World", "A built-in world, or a .gltf, .glb or .obj file.")
                   .suggesting(builtInWorldNames()),
               Setting("headset", &headset, "Headset",
                       "Gives two eyes with its field of view. With none there is one eye.")
                   .oneOf(headsets)} +
           disturbing +
           SettingList{
               Setting("size", &size, "Size", "Of each eye's picture, as WIDTHxHEIGHT. With auto it is 640 wide.")
                   .suggesting({"auto", "480x270", "640x360", "640x640", "960x540", "1280x720", "1920x1080"}),
               Setting("fov", &fovDeg, "Displayed view",
                       "The vertical field of view that the person sees without a headset.")
                   .in("°")
                   .between(10, 120),
               Setting("rendered_fov", &renderedFovDeg, "Rendered view",
                       "The vertical field of view that the app draws. If not given, it has a margin that "
                       "suits the disturber.")
                   .in("°")
                   .between(10, 140),
               Setting("earlier_frames", &earlierFrames, "Earlier frames",
                       "How many the compensator keeps, to fill holes from.")
                   .between(0, 12),
               Setting("hands", &hands, "Hands", "Draw the controllers, and a bat, where the app believes them to be."),
               Setting("movers", &movers, "Movers", "Draw the world's people, vehicles and other moving things.")
                   .advanced(),
               Setting("eye_distance", &eyeDistance, "Eye distance",
                       "The person's own, in a headset. The app is always told 0.063 m.")
                   .in("m")
                   .between(0.04, 0.09)
                   .advanced(),
               Setting("app_every", &appEvery, "App draws every",
                       "The app draws one frame in this many; 2 is half rate.")
                   .between(1, 10)
                   .advanced(),
               Setting("app_delay", &appDelay, "App delay",
                       "How late the app's frames arrive, rounded up to whole frames.")
                   .in("s")
                   .between(0, 1)
                   .advanced(),
               Setting("pixel_budget", &pixelBudget, "Pixel budget",
                       "With the automatic margin, the app draws at most this many times the displayed pixels.")
                   .between(1, 8)
                   .advanced(),
               Setting("same_resolution", &sameResolution, "Same resolution",
                       "Render as many pixels as are displayed, as the paper does. Otherwise a wider view gets "
                       "more pixels.")
                   .advanced(),
               Setting("fps", &framesPerSecond, "Frame rate", "Each frame takes the latest tracked pose.")
                   .in("Hz")
                   .between(1, 240)
                   .advanced(),
               Setting("world_scale", &worldScale, "Model scale", "Metres in one unit of a model file.")
                   .between(1e-4, 1e4)
                   .advanced(),
               Setting("world_origin", &worldOrigin, "Model origin",
                       "The point x,y,z of a model file's floor around which people walk. If not given, a free "
                       "place is found.")
                   .advanced(),
               Setting("mapping", &mappingFile, "Column mapping", "For a recording in a layout of its own.")
                   .advanced()};
}

cv::Size ReplaySettings::pictureSize() const {
    if (size == "auto") {
        constexpr int width = 640;
        if (!isStereo()) return {width, 360};
        const EyeExtent extent = eyeExtentOf(headset);
        return {width, 32 * cvRound(width * extent.height() / extent.width() / 32)};
    }
    constexpr int least = 32;
    constexpr int most = 4096;
    static const QRegularExpression pattern("^\\s*(\\d{1,6})\\s*[xX×]\\s*(\\d{1,6})\\s*$");
    const QRegularExpressionMatch match = pattern.match(QString::fromStdString(size));
    const cv::Size result(match.captured(1).toInt(), match.captured(2).toInt());
    if (std::min(result.width, result.height) < least || std::max(result.width, result.height) > most) {
        throw InputError(
            fmt::format("--size: expected WIDTHxHEIGHT with sides from {} to {}, found \"{}\"", least, most, size));
    }
    return result;
}

}  // namespace sightline
