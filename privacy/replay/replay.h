#pragma once

#include <map>

#include "privacy/compensate/compensator.h"
#include "privacy/replay/head_paths.h"
#include "privacy/replay/replay_settings.h"
#include "scene/render/world_renderer.h"

namespace sightline {

enum class ReplayView { Original, Disturbed, Compensated };

/// One moment in all three views, which have the displayed size.
struct ReplayFrame {
    int index = 0;
    RgbdImage original;
    /// What the person would see without the compensator.
    RgbdImage disturbed;
    CompensatedView compensated;
    double compensateMs = 0;

    [[nodiscard]] const cv::Mat4b& color(ReplayView view) const;
};

/// A recording played through the disturber, the renderer and the compensator. A frame depends only on its index and
/// the settings, so frames may be asked for in any order; in order is quickest. Use each copy from one thread at a
/// time.
class Replay {
public:
    /// Reads the recording and builds the world.
    explicit Replay(const ReplaySettings& settings, const Progress& progress = {});
    Replay(ReplaySettings settings, const Trajectory& trajectory, WorldRenderer renderer);

    [[nodiscard]] const ReplaySettings& settings() const { return settings_; }
    [[nodiscard]] const std::shared_ptr<const HeadPaths>& paths() const { return paths_; }
    [[nodiscard]] const Camera& rendered() const { return rendered_; }
    [[nodiscard]] int frameCount() const { return frameAt(paths_->rows.back().time) + 1; }
    [[nodiscard]] double timeOf(int frame) const { return frame / settings_.framesPerSecond; }
    [[nodiscard]] int frameAt(double seconds) const;

    /// One view in RGB, at the cost of that view alone.
    cv::Mat3b picture(int frame, ReplayView view);
    ReplayFrame frame(int index);

    /// For a player that skips from frame `shown` to `wanted`: the frame to show instead, if a slightly earlier one has
    /// to be rendered anyway.
    [[nodiscard]] int cheapestNear(int shown, int wanted) const;

private:
    [[nodiscard]] RgbdImage renderAt(int frame, Camera camera, Pose HeadPoses::*pose) const;
    CompensatedView compensateFrame(int frame, const RgbdImage& rendered, double& milliseconds);

    ReplaySettings settings_;
    WorldRenderer renderer_;
    Camera displayed_;
    Camera rendered_;
    std::shared_ptr<const HeadPaths> paths_;
    std::map<int, SourceFrame> kept_;
};

/// The frames that the compensator has kept by frame `index`, newest first: two at each of several spacings.
std::vector<int> earlierFrameIndices(int index, int count);

/// Loads and lights the world that `settings` name.
WorldRenderer loadRenderer(const ReplaySettings& settings, const Progress& progress = {});

/// Opens replays, and keeps the latest recording and world so that a change of other settings is quick.
class ReplayLoader {
public:
    Replay open(const ReplaySettings& settings, const Progress& progress = {});
    /// Uses `trajectory` for the recording that `settings` names, instead of reading it.
    void adopt(const ReplaySettings& settings, Trajectory trajectory);

private:
    std::string recordingKey_;
    Trajectory trajectory_;
    std::string worldKey_;
    std::optional<WorldRenderer> renderer_;
};

}  // namespace sightline
