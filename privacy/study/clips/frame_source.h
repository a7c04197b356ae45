#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>

#include "privacy/study/design/design.h"
#include "scene/support/progress.h"

namespace sightline::study {

/// RGBA, of the design's size.
struct ClipFrame {
    cv::Mat4b picture;
    /// What `picture` should look like, if the source knows.
    cv::Mat4b reference;
};

/// Gives a clip's frames in order, one for each call.
using FrameSource = std::function<ClipFrame()>;

/// Opens the source of one clip. AR clips need `learning`, so the layer above supplies this.
using SourceOpener = std::function<FrameSource(const Design&, const Condition&, const Excerpt&, const Progress&)>;

/// For replays and video files. It keeps the latest world and recording, and any thread may call it.
SourceOpener replayAndVideoSources();

/// Through the ffmpeg program. A picture of another shape is fitted into the clip, on grey.
FrameSource openVideoSource(const Design& design, const Condition& condition, const Excerpt& excerpt);

}  // namespace sightline::study
