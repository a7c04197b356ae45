#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <mutex>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <thread>
#include <vector>

namespace sightline::study {

/// Where clips stand side by side, in screen pixels.
struct ClipLayout {
    /// 1 if they fit pixel for pixel. They are never enlarged.
    double scale = 1;
    cv::Size whole;
    /// Columns left off each side of each clip, so that clips which only just fit still have a divider.
    int trimmed = 0;
    std::vector<cv::Rect> places;
};

/// Clips are at least this many pixels apart.
inline constexpr int narrowestDivider = 16;

ClipLayout layOutClips(cv::Size clip, int count, cv::Size room);

/// Decodes clips ahead on its own thread. Their frames are joined into one picture, so they cannot drift apart.
class ClipStream {
public:
    struct Frame {
        int index = 0;
        /// B, G, R, 255, with mid-grey between the clips.
        cv::Mat4b picture;
    };

    ClipStream(std::vector<std::filesystem::path> files, ClipLayout layout, int frames);

    /// Whether enough is decoded to start. This and `take` throw what went wrong in reading.
    [[nodiscard]] bool isReady();

    /// The newest decoded frame up to `due` that has not been taken. Frames before it are never delivered.
    std::optional<Frame> take(int due);

private:
    void decode(const std::stop_token& stop);
    /// The next frame worth decoding, once there is room for it. `frames_` when there is none.
    int awaitWork(const std::stop_token& stop, int next);

    std::vector<std::filesystem::path> files_;
    ClipLayout layout_;
    int frames_;

    std::mutex mutex_;
    std::condition_variable_any taken_;
    std::deque<Frame> decoded_;
    int due_ = 0;
    bool finished_ = false;
    std::exception_ptr failure_;
    std::jthread worker_;
};

}  // namespace sightline::study
