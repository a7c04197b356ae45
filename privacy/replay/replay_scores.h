#pragma once

#include "core/settings/settings.h"
#include "privacy/replay/replay.h"

namespace sightline {

/// One view against the original, over all eyes.
struct PictureScore {
    double meanSquaredError = 0;
    double psnr = 0;
    double ssim = 0;
    /// With two eyes: the mean error in the angle between their rays to what a pixel shows, in minutes of arc.
    std::optional<double> disparityArcmin;
};

struct FrameScores {
    PictureScore disturbed;
    PictureScore compensated;
};

FrameScores scoreFrame(const ReplayFrame& frame);

/// Which frames to score.
struct FrameChoice {
    int frames = 300;
    int clips = 10;
    std::optional<double> start;

    SettingList describe();
    /// Runs of consecutive frames: one from `start`, or several spread evenly over the recording.
    [[nodiscard]] std::vector<cv::Range> runsOf(const Replay& replay) const;
};

/// Means over the frames.
struct ViewScores {
    /// Frames count as at most `highestCountedPsnr`, so that a few with no offset cannot carry the mean.
    double psnr = 0;
    /// The PSNR of the mean squared error, in which the worst frames weigh most.
    double pooledPsnr = 0;
    /// The first percentile of the frames' PSNR, and the frame that has the lowest.
    double worstPsnr = 0;
    int worstFrame = 0;
    double ssim = 0;
    /// Empty if no two frames were consecutive.
    std::optional<double> flicker;
    std::optional<double> vmaf;
    std::optional<double> flip;
    std::optional<double> disparityArcmin;
    /// Against an original whose controllers are where they really are.
    std::optional<double> trueHandsPsnr;
};

/// Scores that take time.
struct ExtraScores {
    bool vmaf = false;
    /// Of every `flipEvery`th frame of each run.
    bool flip = false;
    bool trueHands = false;
};

constexpr int flipEvery = 10;

constexpr double highestCountedPsnr = 60;

struct ReplayScores {
    int frames = 0;
    ViewScores disturbed;
    ViewScores compensated;
    /// The median.
    double compensateMs = 0;
    /// Shares of the picture that no current frame saw, and that no kept frame saw.
    double unseenShare = 0;
    double guessedShare = 0;
};

/// `eachFrame`, if given, sees every frame in turn.
ReplayScores scoreReplay(Replay& replay, const std::vector<cv::Range>& runs, const ExtraScores& extras = {},
                         const Progress& progress = {}, const std::function<void(const ReplayFrame&)>& eachFrame = {});

Json toJson(const ViewScores& scores);
/// With the keys of the `replay` command.
Json toJson(const Replay& replay, const ReplayScores& scores);

}  // namespace sightline
