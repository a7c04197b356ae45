#include "privacy/replay/replay.h"

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/files/json.h"
#include "core/pictures/image_file.h"
#include "core/process/parallel.h"
#include "privacy/compensate/frame_memory.h"
#include "privacy/recording/dataset.h"
#include "privacy/recording/synthetic_walker.h"
#include "privacy/replay/cameras.h"

namespace sightline {
namespace {

/// Only every so many frames are kept, so a jump costs a few renderings and skipping frames costs none.
constexpr int keepEvery = 8;
constexpr int spacingGrowth = 4;

std::string keyOf(ReplaySettings settings, const std::vector<std::string>& keys) {
    return toText(toJson(only(settings.describe(), keys)));
}

std::string recordingKeyOf(const ReplaySettings& settings) {
    return keyOf(settings, {"file", "mapping"});
}

std::string nameOf(const ReplaySettings& settings) {
    return settings.recording.empty() ? "synthetic walker"
                                      : std::filesystem::path(settings.recording).replace_extension().string();
}

HeadPaths pathsFor(const ReplaySettings& settings, const Trajectory& trajectory) {
    HeadPaths paths = placeAndDisturb(trajectory, nameOf(settings), settings.disturb);
    // A model that was placed for people lies ahead of them. Otherwise they might never look at it.
    if (std::filesystem::path(settings.world).has_extension() && settings.worldOrigin.empty()) startFacingAhead(paths);
    return paths;
}

}  // namespace

const cv::Mat4b& ReplayFrame::color(ReplayView view) const {
    return view == ReplayView::Original    ? original.color
           : view == ReplayView::Disturbed ? disturbed.color
                                           : compensated.color;
}

std::vector<int> earlierFrameIndices(int index, int count) {
    std::vector<int> indices;
    for (int spacing = keepEvery; index > 0 && std::ssize(indices) < count;) {
        index = (index - 1) / spacing * spacing;
        indices.push_back(index);
        if (indices.size() % 2 == 0) spacing *= spacingGrowth;
    }
    return indices;
}

Replay::Replay(const ReplaySettings& settings, const Progress& progress)
    : Replay(ReplayLoader().open(settings, progress)) {}

Replay::Replay(ReplaySettings settings, const Trajectory& trajectory, WorldRenderer renderer)
    : settings_(std::move(settings)),
      renderer_(std::move(renderer)),
      displayed_(displayedCamera(settings_)),
      rendered_(renderedCamera(settings_)),
      paths_(std::make_shared<HeadPaths>(pathsFor(settings_, trajectory))) {
    reuseFrameMemory();
}

int Replay::frameAt(double seconds) const {
    return cvRound(std::clamp(seconds, 0.0, paths_->rows.back().time) * settings_.framesPerSecond);
}

int Replay::cheapestNear(int shown, int wanted) const {
    const int kept = wanted / keepEvery * keepEvery;
    return settings_.earlierFrames > 0 && kept > shown ? kept : wanted;
}

RgbdImage Replay::renderAt(int frame, Camera camera, Pose HeadPoses::*pose) const {
    camera.pose = paths_->at(timeOf(frame)).*pose;
    return renderer_.render(camera, timeOf(frame));
}

CompensatedView Replay::compensateFrame(int frame, const RgbdImage& rendered, double& milliseconds) {
    const std::vector<int> indices = earlierFrameIndices(frame, settings_.earlierFrames);
    std::erase_if(kept_, [&](const auto& entry) { return std::ranges::count(indices, entry.first) == 0; });
    std::vector<const SourceFrame*> earlier;
    for (const int index : indices) {
        if (!kept_.contains(index)) kept_[index] = prepareFrame(renderAt(index, rendered_, &HeadPoses::released));
        earlier.push_back(&kept_[index]);
    }
    Camera display = displayed_;
    display.pose = paths_->at(timeOf(frame)).truth;
    const Stopwatch stopwatch;
    const SourceFrame current = prepareFrame(rendered);
    CompensatedView view = compensate(current, display, earlier);
    milliseconds = stopwatch.milliseconds();
    if (frame % keepEvery == 0) kept_[frame] = current;
    return view;
}

cv::Mat3b Replay::picture(int frame, ReplayView view) {
    if (view != ReplayView::Compensated) {
        return withoutAlpha(
            renderAt(frame, displayed_, view == ReplayView::Original ? &HeadPoses::truth : &HeadPoses::released).color);
    }
    double milliseconds = 0;
    return withoutAlpha(compensateFrame(frame, renderAt(frame, rendered_, &HeadPoses::released), milliseconds).color);
}

ReplayFrame Replay::frame(int index) {
    ReplayFrame result;
    result.index = index;
    RgbdImage rendered;
    parallelFor(2, [&](int which) {
        if (which == 0) rendered = renderAt(index, rendered_, &HeadPoses::released);
        if (which == 1) result.original = renderAt(index, displayed_, &HeadPoses::truth);
    });
    const cv::Rect middle((rendered_.width - displayed_.width) / 2, (rendered_.height - displayed_.height) / 2,
                          displayed_.width, displayed_.height);
    if (rendered_.fy == displayed_.fy && middle.x >= 0 && middle.y >= 0) {
        result.disturbed = {displayed_, rendered.color(middle), rendered.depth(middle)};
        result.disturbed.camera.pose = rendered.camera.pose;
    } else {
        result.disturbed = renderAt(index, displayed_, &HeadPoses::released);
    }
    result.compensated = compensateFrame(index, rendered, result.compensateMs);
    return result;
}

WorldRenderer loadRenderer(const ReplaySettings& settings, const Progress& progress) {
    std::optional<Eigen::Vector3d> origin;
    if (settings.worldOrigin.size() == 3) origin = Eigen::Vector3d(settings.worldOrigin.data());
    if (!settings.worldOrigin.empty() && !(origin && origin->norm() < 1e9)) {
        throw InputError("--world-origin: expected three numbers, as in 0,0,5");
    }
    return WorldRenderer(loadWorld(settings.world, settings.worldScale, origin), progress);
}

void ReplayLoader::adopt(const ReplaySettings& settings, Trajectory trajectory) {
    trajectory_ = std::move(trajectory);
    recordingKey_ = recordingKeyOf(settings);
}

Replay ReplayLoader::open(const ReplaySettings& settings, const Progress& progress) {
    // A bad size is refused before the slow work.
    static_cast<void>(settings.pictureSize());
    if (recordingKeyOf(settings) != recordingKey_) {
        const auto mapping = ReadSettings{settings.mappingFile}.mapping();
        adopt(settings, settings.recording.empty()
                            ? syntheticWalk()
                            : readRecording(settings.recording, mapping, progress.part(0, 0.1)).trajectory);
    }
    const std::string worldKey = keyOf(settings, {"world", "world_scale", "world_origin"});
    if (worldKey != worldKey_) {
        renderer_ = loadRenderer(settings, progress.part(0.1, 1));
        worldKey_ = worldKey;
    }
    return {settings, trajectory_, *renderer_};
}

}  // namespace sightline
