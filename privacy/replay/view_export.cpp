#include "privacy/replay/view_export.h"

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/pictures/image_file.h"
#include "core/video/video_writer.h"

namespace sightline {
namespace {

bool showsBothEyes(const ReplayFrame& frame, const ViewStyle& style) {
    return frame.eyes.size() == 2 && (style.eyes == EyeLayout::Both || style.eyes == EyeLayout::Vr180);
}

cv::Mat4b exportedPicture(const ReplayFrame& frame, const ExportSettings& settings) {
    if (settings.view != ExportSettings::View::All)
        return viewPicture(frame, static_cast<ReplayView>(settings.view), settings.style);
    ViewStyle style = settings.style;
    style.labelled = true;
    std::vector<cv::Mat> panes;
    for (const ReplayView view : {ReplayView::Original, ReplayView::Disturbed, ReplayView::Compensated})
        panes.push_back(viewPicture(frame, view, style));
    // Pairs are stacked, so that the whole is still one left and one right picture.
    cv::Mat4b picture;
    if (showsBothEyes(frame, style)) {
        cv::vconcat(panes, picture);
    } else {
        cv::hconcat(panes, picture);
    }
    return picture;
}

}  // namespace

SettingList ExportSettings::describe() {
    return {Setting("out", &out, "Export to",
                    "A .png of the first frame, or an .mp4 or lossless .y4m of the frames from --start on."),
            Setting("view", enumTarget(&view), "View", "What to export; all puts the three together, with labels.")
                .oneOf({"original", "disturbed", "compensated", "all"}),
            Setting("overlay", enumTarget(&style.overlay), "Overlay",
                    "Shows the error against the original, the depth, or how holes were filled.")
                .oneOf({"none", "error", "depth", "holes"}),
            Setting("eyes", enumTarget(&style.eyes), "Eyes",
                    "Of a headset: one, both side by side, for red and cyan glasses, or as 180° stereo video.")
                .oneOf({"left", "right", "both", "anaglyph", "vr180"}),
            Setting("mark_hands", &style.markHands, "Mark hands",
                    "Rings show where the controllers really are. It is on with --view all.")};
}

bool ExportSettings::isStill() const {
    return lowerExtension(out) == ".png";
}

ReplayScores scoreAndExport(Replay& replay, const FrameChoice& choice, const ExportSettings& exporting,
                            const ExtraScores& extras, const Progress& progress) {
    const std::vector<cv::Range> runs = choice.runsOf(replay);
    if (exporting.out.empty()) return scoreReplay(replay, runs, extras, progress);
    const std::string extension = lowerExtension(exporting.out);
    if (!exporting.isStill() && extension != ".mp4" && extension != ".y4m")
        throw InputError(exporting.out, "a view exports as .png, .mp4 or .y4m");

    if (replay.settings().isStereo() && exporting.style.eyes == EyeLayout::Vr180 &&
        exporting.view == ExportSettings::View::All)
        throw InputError("--eyes vr180 fills the sphere with one view, so it cannot show all three");

    std::unique_ptr<VideoWriter> video;
    const ReplayScores scores = scoreReplay(replay, runs, extras, progress, [&](const ReplayFrame& frame) {
        if (exporting.isStill()) {
            if (frame.index == runs[0].start) writePng(exporting.out, withoutAlpha(exportedPicture(frame, exporting)));
            return;
        }
        const cv::Mat4b picture = exportedPicture(frame, exporting);
        if (!video)
            video = createVideo(exporting.out, picture.size(), replay.settings().framesPerSecond,
                                showsBothEyes(frame, exporting.style));
        video->add(picture);
    });
    if (video) video->finish();
    return scores;
}

}  // namespace sightline
