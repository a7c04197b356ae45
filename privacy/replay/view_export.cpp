#include "privacy/replay/view_export.h"

#include "scene/support/error.h"
#include "scene/support/files.h"
#include "scene/support/image_file.h"

namespace sightline {

SettingList ExportSettings::describe() {
    return {Setting("out", &out, "Export to",
                    "A .png of the first frame, or an .mp4 or lossless .y4m of the frames from --start on."),
            Setting("view", enumTarget(&view), "View", "What to export; all puts the three side by side.")
                .oneOf({"original", "disturbed", "compensated", "all"}),
            Setting("overlay", enumTarget(&overlay), "Overlay",
                    "Shows the error against the original, the depth, or how holes were filled.")
                .oneOf({"none", "error", "depth", "holes"})};
}

bool ExportSettings::isStill() const {
    return lowerExtension(out) == ".png";
}

ViewExport::ViewExport(ExportSettings settings, const ReplaySettings& replay) : settings_(std::move(settings)) {
    if (settings_.isStill()) return;
    if (lowerExtension(settings_.out) != ".mp4" && lowerExtension(settings_.out) != ".y4m") {
        throw InputError(settings_.out, "a view exports as .png, .mp4 or .y4m");
    }
    cv::Size size = replay.pictureSize();
    if (settings_.view == ExportSettings::View::All) size.width *= 3;
    video_ = createVideo(settings_.out, size, replay.framesPerSecond);
}

void ViewExport::add(const ReplayFrame& frame) {
    if (!still_.empty()) return;
    std::vector<cv::Mat> views;
    for (const ReplayView view : {ReplayView::Original, ReplayView::Disturbed, ReplayView::Compensated}) {
        if (settings_.view == ExportSettings::View::All || static_cast<int>(settings_.view) == static_cast<int>(view)) {
            views.push_back(withOverlay(frame, view, settings_.overlay));
        }
    }
    cv::Mat4b picture;
    cv::hconcat(views, picture);
    if (video_) {
        video_->add(picture);
    } else {
        still_ = picture;
    }
}

void ViewExport::finish() {
    if (video_) {
        video_->finish();
    } else {
        writePng(settings_.out, withoutAlpha(still_));
    }
}

}  // namespace sightline
