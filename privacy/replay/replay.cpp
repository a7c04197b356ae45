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
#include "privacy/replay/headset.h"
#include "scene/world/people.h"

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

HeadPaths facingTheWorld(const ReplaySettings& settings, HeadPaths paths) {
    // A model that was placed for people lies ahead of them. Otherwise they might never look at it.
    if (std::filesystem::path(settings.world).has_extension() && settings.worldOrigin.empty()) startFacingAhead(paths);
    return paths;
}

std::vector<SourceFrame> prepareFrames(const std::vector<RgbdImage>& images) {
    std::vector<SourceFrame> frames(images.size());
    parallelFor(static_cast<int>(images.size()), [&](int eye) { frames[eye] = prepareFrame(images[eye]); });
    return frames;
}

template <typename View>
cv::Mat3b sideBySide(const std::vector<View>& eyes) {
    cv::Mat4b picture = eyes.front().color;
    if (eyes.size() == 2) cv::hconcat(eyes[0].color, eyes[1].color, picture);
    return withoutAlpha(picture);
}

}  // namespace

const cv::Mat4b& EyeFrame::color(ReplayView view) const {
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

Replay::Replay(const ReplaySettings& settings, const Trajectory& trajectory, WorldRenderer renderer,
               const Progress& progress)
    : Replay(settings, placeAndDisturb(trajectory, nameOf(settings), settings.disturb, progress), std::move(renderer)) {
}

Replay::Replay(const ReplaySettings& settings, const Trajectory& truth, const Trajectory& released,
               WorldRenderer renderer)
    : Replay(settings, placeReleased(truth, released, nameOf(settings), settings.disturb), std::move(renderer)) {}

Replay::Replay(ReplaySettings settings, HeadPaths paths, WorldRenderer renderer)
    : settings_(std::move(settings)),
      renderer_(std::move(renderer)),
      displayed_(displayedEyes(settings_, settings_.eyeDistance)),
      standard_(displayedEyes(settings_, standardEyeDistance)),
      rendered_(renderedEyes(settings_, paths.releasedElsewhere ? &paths : nullptr)),
      paths_(std::make_shared<HeadPaths>(facingTheWorld(settings_, std::move(paths)))) {
    reuseFrameMemory();
}

double Replay::renderedPixelShare() const {
    return double(rendered_[0].width) * rendered_[0].height / (double(displayed_[0].width) * displayed_[0].height);
}

int Replay::frameAt(double seconds) const {
    return cvRound(std::clamp(seconds, 0.0, paths_->rows.back().time) * settings_.framesPerSecond);
}

int Replay::delayInFrames() const {
    return cvCeil(settings_.appDelay * settings_.framesPerSecond - 1e-6);
}

int Replay::appFrameAt(int frame) const {
    return std::max(0, frame - delayInFrames()) / settings_.appEvery;
}

int Replay::cheapestNear(int shown, int wanted) const {
    const int kept = appFrameAt(wanted) / keepEvery * keepEvery * settings_.appEvery + delayInFrames();
    return settings_.earlierFrames > 0 && kept > shown ? std::min(kept, wanted) : wanted;
}

std::vector<RgbdImage> Replay::renderAt(int frame, const std::vector<Camera>& eyes, Pose HeadPoses::*head,
                                        Pose HandPoses::*hand) const {
    const HeadPoses& poses = paths_->at(timeOf(frame));
    Moment moment{settings_.movers ? std::optional(timeOf(frame)) : std::nullopt};
    for (const std::optional<HandPoses>& one : poses.hands) {
        moment.carried.push_back(one && settings_.hands ? std::optional((*one).*hand) : std::nullopt);
    }
    std::vector<RgbdImage> images(eyes.size());
    parallelFor(static_cast<int>(eyes.size()),
                [&](int eye) { images[eye] = renderer_.render(onHead(eyes[eye], poses.*head), moment); });
    return images;
}

std::vector<RgbdImage> Replay::renderApp(int appFrame, const std::vector<Camera>& eyes) const {
    return renderAt(appFrame * settings_.appEvery, eyes, &HeadPoses::released);
}

std::vector<CompensatedView> Replay::compensateFrame(int frame, double& milliseconds) {
    const int appFrame = appFrameAt(frame);
    const std::vector<int> indices = earlierFrameIndices(appFrame, settings_.earlierFrames);
    std::erase_if(kept_, [&](const auto& entry) { return std::ranges::count(indices, entry.first) == 0; });
    std::vector<std::vector<const SourceFrame*>> earlier(rendered_.size());
    for (const int index : indices) {
        if (!kept_.contains(index)) kept_[index] = prepareFrames(renderApp(index, rendered_));
        for (std::size_t eye = 0; eye < earlier.size(); ++eye) earlier[eye].push_back(&kept_[index][eye]);
    }
    const std::vector<RgbdImage> rendered = renderApp(appFrame, rendered_);
    const Stopwatch stopwatch;
    const std::vector<SourceFrame> current = prepareFrames(rendered);
    std::vector<CompensatedView> views(current.size());
    parallelFor(static_cast<int>(views.size()), [&](int eye) {
        const OtherEye other = views.size() == 2 ? OtherEye{&current[1 - eye], earlier[1 - eye]} : OtherEye{};
        views[eye] =
            compensate(current[eye], onHead(displayed_[eye], paths_->at(timeOf(frame)).truth), earlier[eye], other);
    });
    milliseconds = stopwatch.milliseconds();
    if (appFrame % keepEvery == 0) kept_[appFrame] = current;
    return views;
}

cv::Mat3b Replay::picture(int frame, ReplayView view) {
    if (view == ReplayView::Original) return sideBySide(renderAt(frame, displayed_, &HeadPoses::truth));
    if (view == ReplayView::Disturbed) return sideBySide(renderApp(appFrameAt(frame), standard_));
    double milliseconds = 0;
    return sideBySide(compensateFrame(frame, milliseconds));
}

ReplayFrame Replay::frame(int index) {
    ReplayFrame result{index, {}, settings_.hands ? paths_->at(timeOf(index)).hands : BothHands()};
    std::vector<RgbdImage> original;
    std::vector<RgbdImage> disturbed;
    parallelFor(2, [&](int which) {
        if (which == 0) original = renderAt(index, displayed_, &HeadPoses::truth);
        if (which == 1) disturbed = renderApp(appFrameAt(index), standard_);
    });
    std::vector<CompensatedView> compensated = compensateFrame(index, result.compensateMs);
    for (std::size_t eye = 0; eye < original.size(); ++eye)
        result.eyes.push_back({original[eye], disturbed[eye], std::move(compensated[eye])});
    return result;
}

std::vector<RgbdImage> Replay::withTrueHands(int frame) const {
    return renderAt(frame, displayed_, &HeadPoses::truth, &HandPoses::truth);
}

WorldRenderer loadRenderer(const ReplaySettings& settings, const Progress& progress) {
    std::optional<Eigen::Vector3d> origin;
    if (settings.worldOrigin.size() == 3) origin = Eigen::Vector3d(settings.worldOrigin.data());
    if (!settings.worldOrigin.empty() && !(origin && origin->norm() < 1e9)) {
        throw InputError("--world-origin: expected three numbers, as in 0,0,5");
    }
    World world = loadWorld(settings.world, settings.worldScale, origin);
    world.carried = controllerModels();
    return WorldRenderer(world, progress);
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
        renderer_ = loadRenderer(settings, progress.part(0.1, 0.9));
        worldKey_ = worldKey;
    }
    return {settings, trajectory_, *renderer_, progress.part(0.9, 1)};
}

}  // namespace sightline
