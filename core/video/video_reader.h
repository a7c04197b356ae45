#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/video/yuv.h"

class QProcess;

// Reads videos through the ffmpeg and ffprobe programs.
namespace sightline {

struct VideoFormat {
    /// As it is meant to be seen: turned upright, and with square pixels.
    cv::Size size;
    double framesPerSecond = 0;
    /// 0 if the file does not say.
    double seconds = 0;
    /// As ffmpeg names them. The matrix is empty without a tag.
    std::string pixels;
    std::string matrix;
    bool fullRange = false;
    bool interlaced = false;
};

/// Refuses what cannot become sRGB at an even rate without changing how it looks: HDR, a wide gamut, a variable rate.
VideoFormat probeVideo(const std::filesystem::path& file);

/// The frames that are wanted of a video.
struct VideoCut {
    cv::Size size;
    double framesPerSecond = 0;
    double startSeconds = 0;
    int frames = 0;
    VideoMatrix matrix = VideoMatrix::Auto;
};

struct VideoConversion {
    std::string filters;
    /// Where the picture lies in the cut's size. The rest is mid-grey.
    cv::Rect content;
    /// Each thing that is done to the pictures, for a report.
    std::vector<std::string> steps;
};

/// Refuses a rate that would judder: one must be a whole multiple of the other, as nearly as 29.97 is 30.
VideoConversion planConversion(const std::filesystem::path& file, const VideoCut& cut);

class VideoReader {
public:
    VideoReader(std::filesystem::path file, const VideoCut& cut, Progress progress = {});
    ~VideoReader();

    [[nodiscard]] const VideoConversion& conversion() const { return conversion_; }
    /// RGBA. Throws an InputError if the video ends too soon.
    cv::Mat4b next();

private:
    [[noreturn]] void fail();

    std::filesystem::path file_;
    VideoCut cut_;
    VideoConversion conversion_;
    Progress progress_;
    int given_ = 0;
    std::unique_ptr<QProcess> ffmpeg_;
};

}  // namespace sightline
