#include "privacy/replay/replay_scores.h"

#include "core/arithmetic/mean_of_present.h"
#include "core/arithmetic/median.h"
#include "core/base/error.h"
#include "core/files/json.h"
#include "core/process/parallel.h"
#include "privacy/quality/flip.h"
#include "privacy/quality/quality.h"
#include "privacy/quality/vmaf.h"
#include "privacy/replay/cameras.h"
#include "privacy/replay/headset.h"

namespace sightline {
namespace {

template <typename Score>
double meanOverEyes(const ReplayFrame& frame, Score score) {
    double sum = 0;
    for (std::size_t eye = 0; eye < frame.eyes.size(); ++eye) sum += score(frame.eyes[eye], eye);
    return sum / static_cast<double>(frame.eyes.size());
}

cv::Mat4b allEyes(const ReplayFrame& frame, ReplayView view) {
    std::vector<cv::Mat> eyes;
    for (const EyeFrame& eye : frame.eyes) eyes.push_back(eye.color(view));
    cv::Mat4b picture;
    cv::hconcat(eyes, picture);
    return picture;
}

/// Eyes that are `distance` apart see a point under an angle of that distance over its depth.
double disparityError(const EyeFrame& eye, ReplayView view, double distance) {
    using Row = Eigen::Map<const Eigen::ArrayXf>;
    const cv::Mat1f& truth = eye.original.depth;
    const auto toldShare = static_cast<float>(standardEyeDistance / distance);
    double sum = 0;
    for (int y = 0; y < truth.rows; ++y) {
        const auto nearness = Row(truth[y], truth.cols).inverse();
        sum += view == ReplayView::Compensated
                   ? (Row(eye.compensated.nearness[y], truth.cols) - nearness).abs().sum()
                   : (toldShare / Row(eye.disturbed.depth[y], truth.cols) - nearness).abs().sum();
    }
    return 60 * degrees(distance * sum / static_cast<double>(truth.total()));
}

PictureScore scoreView(const ReplayFrame& frame, ReplayView view) {
    const auto mean = [&](double (*measure)(const cv::Mat4b&, const cv::Mat4b&)) {
        return meanOverEyes(frame,
                            [&](const EyeFrame& eye, auto) { return measure(eye.original.color, eye.color(view)); });
    };
    const double error = mean(meanSquaredError);
    PictureScore score{error, psnrOf(error), mean(ssim), {}};
    if (frame.eyes.size() == 1) return score;
    const double distance =
        (frame.eyes[0].original.camera.pose.position - frame.eyes[1].original.camera.pose.position).norm();
    score.disparityArcmin =
        meanOverEyes(frame, [&](const EyeFrame& eye, auto) { return disparityError(eye, view, distance); });
    return score;
}

/// Gathers the scores of one view.
class ViewTally {
public:
    ViewTally(ReplayView view, const ExtraScores& extras) : view_(view), extras_(extras) {}

    /// `trueHands` may be empty.
    void add(const ReplayFrame& frame, const std::optional<ReplayFrame>& before,
             const std::vector<RgbdImage>& trueHands) {
        const PictureScore score = scoreView(frame, view_);
        frames_.emplace_back(std::min(score.psnr, highestCountedPsnr), frame.index);
        psnr_.add(frames_.back().first);
        squaredError_.add(score.meanSquaredError);
        ssim_.add(score.ssim);
        disparity_.add(score.disparityArcmin);
        if (before) {
            flicker_.add(meanOverEyes(frame, [&](const EyeFrame& eye, std::size_t index) {
                const EyeFrame& was = before->eyes[index];
                return flicker(was.original.color, was.color(view_), eye.original.color, eye.color(view_));
            }));
        }
        if (!trueHands.empty()) {
            const double error = meanOverEyes(frame, [&](const EyeFrame& eye, std::size_t index) {
                return meanSquaredError(trueHands[index].color, eye.color(view_));
            });
            trueHandsPsnr_.add(std::min(psnrOf(error), highestCountedPsnr));
        }
        if (extras_.flip && inRun_++ % flipEvery == 0) {
            flip_.add(meanOverEyes(
                frame, [&](const EyeFrame& eye, auto) { return flip(eye.original.color, eye.color(view_)); }));
        }
        if (extras_.vmaf && !meter_) meter_.emplace();
        if (meter_) meter_->add(allEyes(frame, ReplayView::Original), allEyes(frame, view_));
    }

    /// VMAF looks at motion, so each run is a clip of its own.
    void endRun() {
        inRun_ = 0;
        if (!meter_) return;
        for (const double score : meter_->finish()) vmaf_.add(score);
        meter_.reset();
    }

    [[nodiscard]] ViewScores scores() {
        if (frames_.empty()) return {};
        std::ranges::sort(frames_);
        return {psnr_.mean().value_or(0),
                psnrOf(squaredError_.mean().value_or(0)),
                frames_[(frames_.size() - 1) / 100].first,
                frames_.front().second,
                ssim_.mean().value_or(0),
                flicker_.mean(),
                vmaf_.mean(),
                flip_.mean(),
                disparity_.mean(),
                trueHandsPsnr_.mean()};
    }

private:
    ReplayView view_;
    ExtraScores extras_;
    int inRun_ = 0;
    std::optional<VmafMeter> meter_;
    /// PSNR and index.
    std::vector<std::pair<double, int>> frames_;
    MeanOfPresent psnr_, squaredError_, ssim_, flicker_, vmaf_, flip_, disparity_, trueHandsPsnr_;
};

}  // namespace

FrameScores scoreFrame(const ReplayFrame& frame) {
    std::array<PictureScore, 2> scores;
    parallelFor(2, [&](int which) {
        scores[which] = scoreView(frame, which == 0 ? ReplayView::Disturbed : ReplayView::Compensated);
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

ReplayScores scoreReplay(Replay& replay, const std::vector<cv::Range>& runs, const ExtraScores& extras,
                         const Progress& progress, const std::function<void(const ReplayFrame&)>& eachFrame) {
    ReplayScores result;
    for (const cv::Range& run : runs) result.frames += run.size();
    std::array tallies{ViewTally(ReplayView::Disturbed, extras), ViewTally(ReplayView::Compensated, extras)};
    std::vector<double> milliseconds;
    for (const cv::Range& run : runs) {
        std::optional<ReplayFrame> before;
        for (int index = run.start; index < run.end; ++index) {
            progress.report(static_cast<double>(milliseconds.size()) / result.frames, "Replaying");
            ReplayFrame frame = replay.frame(index);
            const std::vector<RgbdImage> trueHands =
                extras.trueHands && replay.settings().hands ? replay.withTrueHands(index) : std::vector<RgbdImage>();
            parallelFor(2, [&](int view) { tallies[view].add(frame, before, trueHands); });
            milliseconds.push_back(frame.compensateMs);
            for (const EyeFrame& eye : frame.eyes) {
                const double allPixels =
                    static_cast<double>(eye.original.color.total() * frame.eyes.size()) * result.frames;
                result.unseenShare += eye.compensated.unseen.pixels / allPixels;
                result.guessedShare += eye.compensated.guessed.pixels / allPixels;
            }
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
            {"psnr_worst", scores.worstPsnr},
            {"ssim", scores.ssim},
            {"flip", orNull(scores.flip)},
            {"disparity_arcmin", orNull(scores.disparityArcmin)},
            {"psnr_true_hands", orNull(scores.trueHandsPsnr)},
            {"psnr_pooled", scores.pooledPsnr},
            {"flicker", orNull(scores.flicker)},
            {"vmaf", orNull(scores.vmaf)}};
}

Json toJson(const Replay& replay, const ReplayScores& scores) {
    const ReplaySettings& settings = replay.settings();
    const DisturbanceCost& cost = replay.paths()->cost;
    const HandError& hands = replay.paths()->handError;
    const Camera& rendered = replay.rendered().front();
    const Camera& displayed = replay.displayed().front();
    return {{"synthetic", settings.recording.empty()},
            {"mechanism", settings.disturb.mechanism},
            {"headset", settings.headset},
            {"frames", scores.frames},
            {"recording_frames", replay.frameCount()},
            {"disturbed", toJson(scores.disturbed)},
            {"compensated", toJson(scores.compensated)},
            {"worst_time_s", replay.timeOf(scores.compensated.worstFrame)},
            {"head_offset_m", cost.headOffset.value_or(0)},
            {"head_turn_deg", cost.headTurnDeg.value_or(0)},
            {"reach_error_m", hands.reach ? Json(*hands.reach) : Json()},
            {"pointing_error_deg", hands.pointingDeg ? Json(*hands.pointingDeg) : Json()},
            {"rendered_fov_deg", fieldOfView(rendered).y()},
            {"rendered_size", fmt::format("{}x{}", rendered.width, rendered.height)},
            {"displayed_size", fmt::format("{}x{}", displayed.width, displayed.height)},
            {"rendered_pixels", rendered.width * rendered.height * replay.rendered().size()},
            {"rendered_per_displayed", replay.renderedPixelShare()},
            {"holes", scores.unseenShare},
            {"holes_guessed", scores.guessedShare},
            {"compensate_ms", scores.compensateMs}};
}

}  // namespace sightline
