#include "learning/playback/playback.h"

#include <fmt/format.h>

#include "core/base/error.h"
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

Scene Playback::show(const Scene& scene, double seconds, const Progress& progress) {
    seconds = std::max(seconds, options_.startSeconds);
    stage_.progress = progress;
    try {
        if (ticks_ < 0 || seconds < stage_.seconds - timeTolerance) begin(scene, progress);
        const double from = stage_.seconds;
        while (stage_.seconds + tickSeconds < seconds + timeTolerance) {
            if (seconds - from > 2 * tickSeconds)
                progress.report((stage_.seconds - from) / (seconds - from), "Playing the scene");
            tick(scene);
        }
    } catch (...) {
        // Half a tick cannot be carried on from.
        ticks_ = -1;
        throw;
    }

    // The part of a tick is played on copies, so that showing a frame changes nothing that comes after it.
    const double rest = seconds - stage_.seconds > timeTolerance ? seconds - stage_.seconds : 0;
    Stage stage = stage_;
    advance(stage, scene, seconds, steering_, rest);
    shownSeconds_ = seconds;
    requested_ = looksOf(stage, &StagedHologram::requested);
    perceived_.resize(options_.perception.isExact() ? 0 : stage.views.size());
    for (std::size_t user = 0; user < perceived_.size(); ++user) {
        stage.perceiver.perceive(user, stage.views[user].eye.position, seconds, perceived_[user]);
        std::erase_if(perceived_[user], [](const PerceivedBox& box) { return box.confidence < believedConfidence; });
    }
    return sceneWithLooks(scene, seconds,
                          options_.guard ? Guard(guard_).check(stage, rest) : looksOf(stage, &StagedHologram::steered));
}

Scene Playback::requested(const Scene& scene) const {
    return sceneWithLooks(scene, shownSeconds_, requested_);
}

void Playback::decide() {
    policy_(stage_, steering_);
    if (steering_.size() != stage_.holograms.size()) {
        throw InputError(
            fmt::format("the policy gave {} decisions for {} holograms", steering_.size(), stage_.holograms.size()));
    }
    if (!std::ranges::all_of(steering_, &Decision::isFinite)) {
        throw InputError(fmt::format("the policy gave NaN or infinity at {:.1f} s", stage_.seconds));
    }
}

void Playback::begin(const Scene& scene, const Progress& progress) {
    stage_ = stageAt(scene, options_.startSeconds, options_.perception, progress);
    decide();
    const long steps = std::lround(options_.placementSeconds / tickSeconds);
    for (long step = 0; step < steps; ++step) {
        progress.report(0, "Placing the holograms");
        advance(stage_, scene, options_.startSeconds, steering_, tickSeconds);
        decide();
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
    decide();
    milliseconds_ += stopwatch.milliseconds();
}

Scene settledScene(const Scene& scene, const OutputPolicy& policy, const Progress& progress) {
    Scene still = sceneAt(scene, 0);
    for (Hologram& hologram : still.holograms) hologram.threat = Threat::None;
    return Playback(policy, {.guard = false, .placementSeconds = 3}).show(still, 0, progress);
}

}  // namespace sightline
