#pragma once

#include <map>

#include "privacy/compensate/compensator.h"
#include "privacy/replay/head_paths.h"
#include "privacy/replay/replay_settings.h"
#include "scene/render/world_renderer.h"

namespace sightline {

enum class ReplayView { Original, Disturbed, Compensated };

/// One eye's three views, which have the displayed size. All show the controllers where the app believes them to be.
struct EyeFrame {
    RgbdImage original;
    /// What the person would see without the compensator.
    RgbdImage disturbed;
    CompensatedView compensated;

    [[nodiscard]] const cv::Mat4b& color(ReplayView view) const;
};

struct ReplayFrame {
    int index = 0;
    /// One, or left and right.
    std::vector<EyeFrame> eyes;
    /// Empty if they are not drawn.
    BothHands hands;
    /// For all eyes.
    double compensateMs = 0;
};

/// A recording played through the disturber, the renderer and the compensator. A frame depends only on its index and
/// the settings, so frames may be asked for in any order; in order is quickest. Use each copy from one thread at a
/// time.
class Replay {
public:
    /// Reads the recording and builds the world.
    explicit Replay(const ReplaySettings& settings, const Progress& progress = {});
    Replay(const ReplaySettings& settings, const Trajectory& trajectory, WorldRenderer renderer,
           const Progress& progress = {});
    /// For motion that something else has disturbed, sample for sample. `settings.disturb` gives only the floor.
    Replay(const ReplaySettings& settings, const Trajectory& truth, const Trajectory& released, WorldRenderer renderer);

    [[nodiscard]] const ReplaySettings& settings() const { return settings_; }
    [[nodiscard]] const std::shared_ptr<const HeadPaths>& paths() const { return paths_; }
    /// Relative to the head, for each eye.
    [[nodiscard]] const std::vector<Camera>& displayed() const { return displayed_; }
    [[nodiscard]] const std::vector<Camera>& rendered() const { return rendered_; }
    /// What the app draws for one frame, over what is displayed.
    [[nodiscard]] double renderedPixelShare() const;
    [[nodiscard]] int frameCount() const { return frameAt(paths_->rows.back().time) + 1; }
    [[nodiscard]] double timeOf(int frame) const { return frame / settings_.framesPerSecond; }
    [[nodiscard]] int frameAt(double seconds) const;

    /// One view in RGB, at the cost of that view alone. Two eyes stand side by side.
    cv::Mat3b picture(int frame, ReplayView view);
    ReplayFrame frame(int index);
    /// For each eye, the original view with the controllers where they really are.
    [[nodiscard]] std::vector<RgbdImage> withTrueHands(int frame) const;

    /// For a player that skips from frame `shown` to `wanted`: the frame to show instead, if a slightly earlier one has
    /// to be rendered anyway.
    [[nodiscard]] int cheapestNear(int shown, int wanted) const;

private:
    Replay(ReplaySettings settings, HeadPaths paths, WorldRenderer renderer);

    /// The app's frames are counted on their own. This is the latest that has arrived by the display's `frame`.
    [[nodiscard]] int appFrameAt(int frame) const;
    [[nodiscard]] int delayInFrames() const;
    [[nodiscard]] std::vector<RgbdImage> renderAt(int frame, const std::vector<Camera>& eyes, Pose HeadPoses::*head,
                                                  Pose HandPoses::*hand = &HandPoses::released) const;
    [[nodiscard]] std::vector<RgbdImage> renderApp(int appFrame, const std::vector<Camera>& eyes) const;
    std::vector<CompensatedView> compensateFrame(int frame, double& milliseconds);

    ReplaySettings settings_;
    WorldRenderer renderer_;
    std::vector<Camera> displayed_;
    /// The display as the app believes it to be.
    std::vector<Camera> standard_;
    std::vector<Camera> rendered_;
    std::shared_ptr<const HeadPaths> paths_;
    /// By the app's frame, then by eye.
    std::map<int, std::vector<SourceFrame>> kept_;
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
