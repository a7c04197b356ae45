#include "study/clips/clip_stream.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "study/clips/clip_file.h"

namespace sightline::study {
namespace {

/// A third of a second at 50 frames/s, and 66 MB for two 960×540 clips.
constexpr std::size_t framesAhead = 16;

}  // namespace

ClipLayout layOutClips(cv::Size clip, int count, cv::Size room) {
    constexpr int widestGap = 24;
    ClipLayout layout;
    layout.scale = std::min(1.0 * room.width / (count * clip.width), 1.0 * room.height / clip.height);
    // Clips that must shrink anyway also make room for the gap. Clips that just fit give up their edges instead.
    if (layout.scale < 1) {
        layout.scale = std::min(layout.scale, 1.0 * (room.width - (count - 1) * widestGap) / (count * clip.width));
    }
    layout.scale = std::clamp(layout.scale, 1.0 / std::min(clip.width, clip.height), 1.0);
    cv::Size shown(std::max(1, static_cast<int>(clip.width * layout.scale)),
                   std::max(1, static_cast<int>(clip.height * layout.scale)));
    if (const int lacking = count * shown.width + (count - 1) * narrowestDivider - room.width;
        layout.scale == 1 && lacking > 0) {
        layout.trimmed = (lacking + 2 * count - 1) / (2 * count);
        shown.width -= 2 * layout.trimmed;
    }
    const int gap = count > 1 ? std::clamp((room.width - count * shown.width) / (count - 1), 0, widestGap) : 0;
    for (int i = 0; i < count; ++i) layout.places.emplace_back(cv::Point(i * (shown.width + gap), 0), shown);
    layout.whole = {layout.places.back().br().x, shown.height};
    return layout;
}

ClipStream::ClipStream(std::vector<std::filesystem::path> files, ClipLayout layout, int frames)
    : files_(std::move(files)), layout_(std::move(layout)), frames_(frames) {
    worker_ = std::jthread([this](const std::stop_token& stop) {
        std::exception_ptr failure;
        try {
            decode(stop);
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        const std::lock_guard lock(mutex_);
        failure_ = failure;
        finished_ = true;
    });
}

bool ClipStream::isReady() {
    const std::lock_guard lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    return finished_ || decoded_.size() >= framesAhead;
}

std::optional<ClipStream::Frame> ClipStream::take(int due) {
    const std::lock_guard lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    due_ = due;
    std::optional<Frame> newest;
    for (; !decoded_.empty() && decoded_.front().index <= due; decoded_.pop_front()) newest = decoded_.front();
    taken_.notify_one();
    return newest;
}

int ClipStream::awaitWork(const std::stop_token& stop, int next) {
    std::unique_lock lock(mutex_);
    taken_.wait(lock, stop, [&] { return decoded_.size() < framesAhead; });
    return stop.stop_requested() ? frames_ : std::max(next, due_);
}

void ClipStream::decode(const std::stop_token& stop) {
    std::deque<ClipReader> readers;
    for (const std::filesystem::path& file : files_) {
        if (readers.emplace_back(file).frames() != frames_) throw InputError(file, "has the wrong number of frames");
    }
    // Pictures are used in turn, since fresh memory costs more than decoding. One that is still held is replaced.
    std::vector<cv::Mat4b> pictures(framesAhead + 3);
    std::size_t turn = 0;
    cv::Mat4b unscaled;
    for (int index = awaitWork(stop, 0); index < frames_; index = awaitWork(stop, index + 1)) {
        cv::Mat4b& picture = pictures[turn++ % pictures.size()];
        if (picture.empty() || CV_XADD(&picture.u->refcount, 0) > 1) {
            picture = cv::Mat4b(layout_.whole, cv::Vec4b(128, 128, 128, 255));
        }
        for (std::size_t i = 0; i < readers.size(); ++i) {
            cv::Mat4b place = picture(layout_.places[i]);
            if (place.size() == readers[i].size()) {
                readers[i].read(index, place);
            } else if (layout_.trimmed > 0) {
                readers[i].read(index, unscaled);
                unscaled.colRange(layout_.trimmed, unscaled.cols - layout_.trimmed).copyTo(place);
            } else {
                readers[i].read(index, unscaled);
                // Down to half size, linear interpolation reads every pixel, and it is much the faster.
                cv::resize(unscaled, place, place.size(), 0, 0,
                           layout_.scale < 0.5 ? cv::INTER_AREA : cv::INTER_LINEAR);
            }
        }
        const std::lock_guard lock(mutex_);
        decoded_.push_back({index, picture});
    }
}

}  // namespace sightline::study
