#include <fmt/format.h>

#include <mutex>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "study/clips/frame_source.h"

namespace sightline::study {
namespace {

std::vector<std::string> valuesUsedBy(const Replay& replay, ReplayView view) {
    const HeadPaths& paths = *replay.paths();
    std::vector<std::string> notes = {
        fmt::format("floor = {:g} m{}", paths.floor, paths.floorAssumed ? " (assumed)" : "")};
    // The synthetic walker's floor is known.
    if (replay.settings().recording.empty()) notes.clear();
    if (view != ReplayView::Compensated) return notes;
    const Camera& rendered = replay.rendered().front();
    notes.push_back(fmt::format("rendered_fov = {:.1f}° at {}×{}",
                                degrees(2 * std::atan(rendered.height / (2 * rendered.fy))), rendered.width,
                                rendered.height));
    return notes;
}

FrameSource framesOf(Replay replay, ReplayView view, int first) {
    const std::vector<std::string> notes = valuesUsedBy(replay, view);
    return [replay = std::make_shared<Replay>(std::move(replay)), view, notes, next = first]() mutable {
        const auto rgba = [&](ReplayView which) {
            cv::Mat4b picture;
            cv::cvtColor(replay->picture(next, which), picture, cv::COLOR_RGB2RGBA);
            return picture;
        };
        ClipFrame frame = {
            rgba(view), view == ReplayView::Original ? cv::Mat4b() : rgba(ReplayView::Original), {}, notes};
        ++next;
        return frame;
    };
}

}  // namespace

SourceOpener clipSources() {
    return [loader = std::make_shared<ReplayLoader>(), mutex = std::make_shared<std::mutex>()](
               const Design& design, const Condition& condition, const Excerpt& excerpt, const Progress& progress) {
        if (condition.source == Source::Video) return openVideoSource(design, condition, excerpt, progress);
        if (condition.source == Source::Imported) throw InputError("imported answers have no clips");
        if (condition.source == Source::Ar) return openArSource(design, condition, excerpt);
        const std::lock_guard lock(*mutex);
        Replay replay = loader->open(replayOf(design, condition, excerpt), progress);
        const auto first = static_cast<int>(std::lround(excerpt.startSeconds * design.framesPerSecond));
        if (first + design.clipFrames() > replay.frameCount()) {
            throw InputError(fmt::format("excerpt \"{}\" runs to {:g} s, but its recording ends at {:.2f} s",
                                         excerpt.name, excerpt.startSeconds + design.clipSeconds,
                                         replay.timeOf(replay.frameCount())));
        }
        return framesOf(std::move(replay), condition.view, first);
    };
}

}  // namespace sightline::study
