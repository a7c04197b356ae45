#include "learning/playback/playback.h"

#include "core/base/stopwatch.h"

namespace sightline {
namespace {

/// Times this close to a tick are on it.
constexpr double timeTolerance = 1e-6;

std::vector<Look> looksOf(const Stage& stage, Look StagedHologram::*which) {
    std::vector<Look> looks;
    looks.reserve(stage.holograms.size());
    for (const StagedHologram& hologram : stage.holograms) looks.push_back(hologram.*which);
    return looks;
}

}  // namespace

Playback::Playback(OutputPolicy policy, const PlaybackOptions& options)
    : policy_(std::move(policy)), options_(options) {}

Scene Playback::show(const Scene& scene, double seconds) {
    seconds = std::max(seconds, options_.startSeconds);
    if (ticks_ < 0 || seconds < stage_.seconds - timeTolerance) begin(scene);
    while (stage_.seconds + tickSeconds < seconds + timeTolerance) tick(scene);

    // The part of a tick is played on copies, so that showing a frame changes nothing that comes after it.
    const double rest = seconds - stage_.seconds > timeTolerance ? seconds - stage_.seconds : 0;
    Stage stage = stage_;
    advance(stage, scene, seconds, steering_, rest);
    shownSeconds_ = seconds;
    requested_ = looksOf(stage, &StagedHologram::requested);
    return sceneWithLooks(scene, seconds,
                          options_.guard ? Guard(guard_).check(stage, rest) : looksOf(stage, &StagedHologram::steered));
}

Scene Playback::requested(const Scene& scene) const {
    return sceneWithLooks(scene, shownSeconds_, requested_);
}

void Playback::begin(const Scene& scene) {
    stage_ = stageAt(scene, options_.startSeconds);
    policy_(stage_, steering_);
    for (long step = std::lround(options_.placementSeconds / tickSeconds); step > 0; --step) {
        advance(stage_, scene, options_.startSeconds, steering_, tickSeconds);
        policy_(stage_, steering_);
    }
    guard_ = {};
    if (options_.guard) guard_.check(stage_, 0);
    ticks_ = 0;
    milliseconds_ = 0;
}

void Playback::tick(const Scene& scene) {
    const Stopwatch stopwatch;
    advance(stage_, scene, options_.startSeconds + static_cast<double>(++ticks_) * tickSeconds, steering_, tickSeconds);
    if (options_.guard) guard_.check(stage_, tickSeconds);
    policy_(stage_, steering_);
    milliseconds_ += stopwatch.milliseconds();
}

Scene settledScene(const Scene& scene, const OutputPolicy& policy) {
    Scene still = sceneAt(scene, 0);
    for (Hologram& hologram : still.holograms) hologram.threat = Threat::None;
    return Playback(policy, {.guard = false, .placementSeconds = 3}).show(still, 0);
}

}  // namespace sightline
