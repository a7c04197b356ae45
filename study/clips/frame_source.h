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
    /// The part that is not grey padding. Empty stands for all of it.
    cv::Rect content = {};
    /// What was converted and which values were used, for the report.
    std::vector<std::string> notes = {};
    /// In a hazard study, from rays: whether the hazard would be in sight without holograms, and how much of it they
    /// hide.
    bool hazardInSight = false;
    double hazardCover = 0;
};

/// Gives a clip's frames in order, one for each call.
using FrameSource = std::function<ClipFrame()>;

/// Opens the source of one clip.
using SourceOpener = std::function<FrameSource(const Design&, const Condition&, const Excerpt&, const Progress&)>;

/// For replays, AR policies and video files. It keeps the latest world and recording, and any thread may call it.
SourceOpener clipSources();

FrameSource openArSource(const Design& design, const Condition& condition, const Excerpt& excerpt);

/// Through the ffmpeg program. A picture of another shape is fitted into the clip, on grey.
FrameSource openVideoSource(const Design& design, const Condition& condition, const Excerpt& excerpt,
                            const Progress& progress);

/// Throws an InputError for the first video that is there but cannot be shown rightly.
void checkVideos(const Design& design, const Progress& progress = {});

/// A rating study of the videos in `folder`, at their own size and rate. Each sub-folder is a condition, and holds a
/// file for each excerpt. One named reference, original or source becomes the hidden reference.
Design designForVideos(const std::filesystem::path& folder, const Progress& progress = {});

}  // namespace sightline::study
