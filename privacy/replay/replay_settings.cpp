#include "privacy/replay/replay_settings.h"

#include <fmt/format.h>

#include <QRegularExpression>

#include "core/base/error.h"
#include "scene/world/world.h"

namespace sightline {

SettingList ReplaySettings::describe() {
    SettingList disturbing = disturb.describe();
    std::ranges::find(disturbing, "seed", &Setting::key)->help = "Chooses the disturber's noise.";
    return SettingList{
               Setting("file", &recording, "Recording", "Without one, the synthetic walker is replayed.").positional(),
               Setting("world", &world, "World", "A built-in world, or a .gltf, .glb or .obj file.")
                   .suggesting(builtInWorldNames())} +
           disturbing +
           SettingList{Setting("size", &size, "Size", "Of the displayed picture, as WIDTHxHEIGHT.")
                           .suggesting({"480x270", "640x360", "960x540", "1280x720", "1920x1080"}),
                       Setting("fov", &fovDeg, "Displayed view", "The vertical field of view that the person sees.")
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
