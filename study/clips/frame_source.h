#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>

#include "core/base/progress.h"
#include "study/design/design.h"

namespace sightline::study {

/// RGBA, of the design's size.
struct ClipFrame {
    cv::Mat4b picture;
    /// What `picture` should look like, if the source knows.
    cv::Mat4b reference;
};

/// Gives a clip's frames in order, one for each call.
using FrameSource = std::function<ClipFrame()>;

/// Opens the source of one clip.
using SourceOpener = std::function<FrameSource(const Design&, const Condition&, const Excerpt&, const Progress&)>;

/// For replays, AR policies and video files. It keeps the latest world and recording, and any thread may call it.
SourceOpener clipSources();

FrameSource openArSource(const Design& design, const Condition& condition, const Excerpt& excerpt);

/// Through the ffmpeg program. A picture of another shape is fitted into the clip, on grey.
FrameSource openVideoSource(const Design& design, const Condition& condition, const Excerpt& excerpt);

}  // namespace sightline::study
