#include <fmt/format.h>

#include <mutex>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "study/clips/frame_source.h"

namespace sightline::study {
namespace {

FrameSource framesOf(Replay replay, ReplayView view, int first) {
    return [replay = std::make_shared<Replay>(std::move(replay)), view, next = first]() mutable {
        const auto rgba = [&](ReplayView which) {
            cv::Mat4b picture;
            cv::cvtColor(replay->picture(next, which), picture, cv::COLOR_RGB2RGBA);
            return picture;
        };
        ClipFrame frame = {rgba(view), view == ReplayView::Original ? cv::Mat4b() : rgba(ReplayView::Original)};
        ++next;
        return frame;
    };
}

}  // namespace

SourceOpener clipSources() {
    return [loader = std::make_shared<ReplayLoader>(), mutex = std::make_shared<std::mutex>()](
               const Design& design, const Condition& condition, const Excerpt& excerpt, const Progress& progress) {
        if (condition.source == Source::Video) return openVideoSource(design, condition, excerpt);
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
