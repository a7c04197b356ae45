#include "privacy/replay/replay_scores.h"

#include "core/arithmetic/mean_of_present.h"
#include "core/arithmetic/median.h"
#include "core/base/error.h"
#include "core/files/json.h"
#include "core/process/parallel.h"
#include "privacy/quality/quality.h"
#include "privacy/quality/vmaf.h"

namespace sightline {
namespace {

/// Gathers the scores of one view.
class ViewTally {
public:
    ViewTally(ReplayView view, bool withVmaf) : view_(view), withVmaf_(withVmaf) {}

    void add(const PictureScore& score, const ReplayFrame& frame, const std::optional<ReplayFrame>& before) {
        psnr_.add(std::min(score.psnr, highestCountedPsnr));
        squaredError_.add(score.meanSquaredError);
        ssim_.add(score.ssim);
        if (before)
            flicker_.add(
                flicker(before->original.color, before->color(view_), frame.original.color, frame.color(view_)));
        if (withVmaf_ && !meter_) meter_.emplace();
        if (meter_) meter_->add(frame.original.color, frame.color(view_));
    }

    /// VMAF looks at motion, so each run is a clip of its own.
    void endRun() {
        if (!meter_) return;
        for (const double score : meter_->finish()) vmaf_.add(score);
        meter_.reset();
    }

    [[nodiscard]] ViewScores scores() const {
        return {psnr_.mean().value_or(0), psnrOf(squaredError_.mean().value_or(0)), ssim_.mean().value_or(0),
                flicker_.mean(), vmaf_.mean()};
    }

private:
    ReplayView view_;
    bool withVmaf_;
    std::optional<VmafMeter> meter_;
    MeanOfPresent psnr_, squaredError_, ssim_, flicker_, vmaf_;
};

}  // namespace

FrameScores scoreFrame(const ReplayFrame& frame) {
    std::array<PictureScore, 2> scores;
    parallelFor(2, [&](int which) {
        const cv::Mat4b& picture = which == 0 ? frame.disturbed.color : frame.compensated.color;
        const double error = meanSquaredError(frame.original.color, picture);
        scores[which] = {error, psnrOf(error), ssim(frame.original.color, picture)};
    });
    return {scores[0], scores[1]};
}

SettingList FrameChoice::describe() {
    return {Setting("frames", &frames, "Frames", "How many to score; 0 is all of them.").between(0, 1e9),
            Setting("clips", &clips, "Clips",
                    "The frames are taken in up to this many runs, spread evenly over the recording.")
                .between(1, 10'000),
            Setting("start", &start, "Start", "Take the frames in one run from this time instead.")
                .in("s")
                .between(0, 1e9)};
}

std::vector<cv::Range> FrameChoice::runsOf(const Replay& replay) const {
    const int total = replay.frameCount();
    const int count = frames == 0 ? total : std::min(frames, total);
    if (start) {
        if (*start > replay.timeOf(total)) {
            throw InputError(fmt::format("--start: the recording ends at {:.2f} s", replay.timeOf(total - 1)));
        }
        const int first = replay.frameAt(*start);
        return {{first, std::min(first + count, total)}};
    }
    constexpr int shortestRun = 2;
    const std::int64_t parts = count == total ? 1 : std::clamp(count / shortestRun, 1, clips);
    std::vector<cv::Range> runs;
    for (std::int64_t part = 0; part < parts; ++part) {
        const auto skipped = static_cast<int>((total - count) * (2 * part + 1) / (2 * parts));
        runs.emplace_back(skipped + count * part / parts, skipped + count * (part + 1) / parts);
    }
    return runs;
}

ReplayScores scoreReplay(Replay& replay, const std::vector<cv::Range>& runs, bool withVmaf, const Progress& progress,
                         const std::function<void(const ReplayFrame&)>& eachFrame) {
    ReplayScores result;
    for (const cv::Range& run : runs) result.frames += run.size();
    std::array tallies{ViewTally(ReplayView::Disturbed, withVmaf), ViewTally(ReplayView::Compensated, withVmaf)};
    std::vector<double> milliseconds;
    for (const cv::Range& run : runs) {
        std::optional<ReplayFrame> before;
        for (int index = run.start; index < run.end; ++index) {
            progress.report(static_cast<double>(milliseconds.size()) / result.frames, "Replaying");
            ReplayFrame frame = replay.frame(index);
            const FrameScores scores = scoreFrame(frame);
            parallelFor(2, [&](int view) {
                tallies[view].add(view == 0 ? scores.disturbed : scores.compensated, frame, before);
            });
            milliseconds.push_back(frame.compensateMs);
            const double allPixels = static_cast<double>(frame.original.color.total()) * result.frames;
            result.unseenShare += frame.compensated.unseen.pixels / allPixels;
            result.guessedShare += frame.compensated.guessed.pixels / allPixels;
            if (eachFrame) eachFrame(frame);
            before = std::move(frame);
        }
        for (ViewTally& tally : tallies) tally.endRun();
    }
    result.disturbed = tallies[0].scores();
    result.compensated = tallies[1].scores();
    result.compensateMs = medianOf(std::move(milliseconds));
    return result;
}

Json toJson(const ViewScores& scores) {
    const auto orNull = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
    return {{"psnr", scores.psnr},
            {"ssim", scores.ssim},
            {"psnr_pooled", scores.pooledPsnr},
            {"flicker", orNull(scores.flicker)},
            {"vmaf", orNull(scores.vmaf)}};
}

}  // namespace sightline
