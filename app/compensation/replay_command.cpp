#include "app/compensation/compensation_commands.h"

#include "core/base/stopwatch.h"
#include "core/files/json.h"
#include "privacy/quality/vmaf.h"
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
    if (!invocation.gave("mark_hands")) exporting.style.markHands = exporting.view == ExportSettings::View::All;
    Replay replay(settings, invocation.progress().part(0, 0.1));
    warnOfPlacement(invocation, replay);
    const Stopwatch stopwatch;
    const ReplayScores scores = scoreAndExport(replay, choice, exporting,
                                               {.vmaf = withVmaf && vmafAvailable(), .flip = true, .trueHands = true},
                                               invocation.progress().part(0.1, 1));

    Json result = toJson(replay, scores);
    result["seconds"] = stopwatch.seconds();
    return result;
}

}  // namespace sightline
