#include "privacy/replay/view_export.h"

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/pictures/image_file.h"
#include "core/video/video_writer.h"

namespace sightline {
namespace {

cv::Mat4b exportedPicture(const ReplayFrame& frame, const ExportSettings& settings) {
    if (settings.view != ExportSettings::View::All)
        return withOverlay(frame, static_cast<ReplayView>(settings.view), settings.overlay);
    const auto view = [&](ReplayView which) -> cv::Mat { return withOverlay(frame, which, settings.overlay); };
    cv::Mat4b picture;
    cv::hconcat(std::vector{view(ReplayView::Original), view(ReplayView::Disturbed), view(ReplayView::Compensated)},
                picture);
    return picture;
}

}  // namespace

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

ReplayScores scoreAndExport(Replay& replay, const FrameChoice& choice, const ExportSettings& exporting, bool withVmaf,
                            const Progress& progress) {
    const std::vector<cv::Range> runs = choice.runsOf(replay);
    if (exporting.out.empty()) return scoreReplay(replay, runs, withVmaf, progress);
    const std::string extension = lowerExtension(exporting.out);
    if (!exporting.isStill() && extension != ".mp4" && extension != ".y4m")
        throw InputError(exporting.out, "a view exports as .png, .mp4 or .y4m");

    std::unique_ptr<VideoWriter> video;
    const ReplayScores scores = scoreReplay(replay, runs, withVmaf, progress, [&](const ReplayFrame& frame) {
        if (exporting.isStill()) {
            if (frame.index == runs[0].start) writePng(exporting.out, withoutAlpha(exportedPicture(frame, exporting)));
            return;
        }
        const cv::Mat4b picture = exportedPicture(frame, exporting);
        if (!video) video = createVideo(exporting.out, picture.size(), replay.settings().framesPerSecond);
        video->add(picture);
    });
    if (video) video->finish();
    return scores;
}

}  // namespace sightline
