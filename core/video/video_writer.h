#pragma once

#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>

namespace sightline {

/// Writes a clip frame by frame. The file appears only at `finish`; until then an older one stays as it was.
class VideoWriter {
public:
    virtual ~VideoWriter() = default;

    /// RGB or RGBA, of the size given at the start.
    virtual void add(const cv::Mat& frame) = 0;
    virtual void finish() = 0;
};

/// By extension: .y4m is lossless (4:4:4, 10 bits), and .mp4 is H.264 through the ffmpeg program.
/// Both have the `usualMatrix` for their size, so that a player which ignores tags still shows the right colours.
/// Only an MP4 can be marked as `sideBySideStereo`, with the left eye on the left.
std::unique_ptr<VideoWriter> createVideo(const std::filesystem::path& path, cv::Size size, double framesPerSecond,
                                         bool sideBySideStereo = false);

}  // namespace sightline
