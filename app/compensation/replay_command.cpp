#include "app/compensation/compensation_commands.h"

#include "core/base/stopwatch.h"
#include "core/files/json.h"
#include "privacy/quality/vmaf.h"
#include "privacy/replay/cameras.h"
#include "privacy/replay/replay_scores.h"
#include "privacy/replay/view_export.h"

namespace sightline {
namespace {

void warnOfPlacement(const Invocation& invocation, const Replay& replay) {
    const ReplaySettings& settings = replay.settings();
    const HeadPaths& paths = *replay.paths();
    if (!settings.recording.empty() && paths.floorAssumed) {
        invocation.warn(fmt::format("the floor is taken to be at y = {}; give --floor if it is not", paths.floor));
    }
    const auto misplaced = std::ranges::count_if(
        paths.rows, [](const HeadPoses& row) { return row.truth.position.y() < 0 || row.truth.position.y() > 3; });
    if (2 * misplaced > std::ssize(paths.rows)) {
        invocation.warn("the head is mostly below the floor or more than 3 m above it; check --floor");
    }
}

}  // namespace

Json runReplay(Invocation& invocation) {
    ReplaySettings settings;
    FrameChoice choice;
    ExportSettings exporting;
    bool withVmaf = vmafAvailable();
    invocation.parse(settings.describe() + choice.describe() + exporting.describe() +
                     SettingList{Setting("vmaf", &withVmaf, "VMAF",
                                         "Score it too. It needs a build with libvmaf, and is null otherwise.")});
    if (withVmaf && !vmafAvailable()) invocation.warn("VMAF is unavailable: this build did not find libvmaf");

    invocation.claim(exporting.out);
    if (!exporting.out.empty()) {
        choice.start = choice.start.value_or(0);
        if (!invocation.gave("frames")) choice.frames = exporting.isStill() ? 1 : 0;
    }
    Replay replay(settings, invocation.progress().part(0, 0.1));
    warnOfPlacement(invocation, replay);
    const Stopwatch stopwatch;
    const ReplayScores scores =
        scoreAndExport(replay, choice, exporting, withVmaf && vmafAvailable(), invocation.progress().part(0.1, 1));

    const DisturbanceCost& cost = replay.paths()->cost;
    const Eigen::Vector2d renderedFov = fieldOfView(replay.rendered());
    return {{"synthetic", settings.recording.empty()},
            {"mechanism", settings.disturb.mechanism},
            {"frames", scores.frames},
            {"recording_frames", replay.frameCount()},
            {"disturbed", toJson(scores.disturbed)},
            {"compensated", toJson(scores.compensated)},
            {"head_offset_m", cost.headOffset.value_or(0)},
            {"head_turn_deg", cost.headTurnDeg.value_or(0)},
            {"rendered_fov_deg", renderedFov.y()},
            {"rendered_size", fmt::format("{}x{}", replay.rendered().width, replay.rendered().height)},
            {"holes", scores.unseenShare},
            {"holes_guessed", scores.guessedShare},
            {"compensate_ms", scores.compensateMs},
            {"seconds", stopwatch.seconds()}};
}

}  // namespace sightline
