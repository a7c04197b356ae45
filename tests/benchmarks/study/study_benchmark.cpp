#include <fmt/format.h>

#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

#include "core/base/stopwatch.h"
#include "core/files/json.h"
#include "study/analysis/simulation.h"
#include "study/clips/recipe.h"
#include "study/report/export.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/study/small_study.h"
#include "widgets/study/participant/clip_player.h"

namespace sightline::study {
namespace {

using benchmark::report;

void reportPlayback(const std::vector<std::filesystem::path>& files, const Design& design, QSize screen) {
    ClipPlayer player;
    player.resize(screen);
    player.show();
    if (!QTest::qWaitForWindowExposed(&player)) throw std::runtime_error("the player cannot be shown");
    QSignalSpy finished(&player, &ClipPlayer::finished);
    double frames = 0;
    double drawn = 0;
    const std::clock_t before = std::clock();
    const Stopwatch watch;
    for (int showing = 0; showing < 5; ++showing) {
        player.play(files, design);
        if (!finished.wait(60'000)) throw std::runtime_error("the clips did not play");
        frames += player.showing().frames;
        drawn += player.showing().drawn;
    }
    const std::string name = fmt::format("two clips at 50 frames/s in {}×{}", screen.width(), screen.height());
    report(fmt::format("{}: dropped of {} frames", name, frames), 100 * (1 - drawn / frames), "%");
    report(name + ": processor", 100.0 * double(std::clock() - before) / CLOCKS_PER_SEC / watch.seconds(),
           "% of a core");
}

}  // namespace

SIGHTLINE_BENCHMARK(studyPlayback) {
    const QTemporaryDir scratch;
    const std::filesystem::path folder = scratch.path().toStdString();
    Design design = templateNamed("paper");
    design.conditions.erase(design.conditions.begin());
    design.excerpts.resize(1);
    design.clipSeconds = 4;
    design.gapSeconds = 0;
    createStudy(folder, design);
    const Stopwatch watch;
    renderClips(folder, clipSources(), {});
    report("render, score and store 960×540 in Nature", 2 * design.clipFrames() / watch.seconds(), "frames/s");
    std::vector<std::filesystem::path> files;
    for (const Clip& clip : loadStudy(folder).clips) files.push_back(clipFile(folder, clip.recipe));
    report("size of a clip", double(file_size(files[0]) + file_size(files[1])) / 2e6 / design.clipSeconds, "MB/s");
    reportPlayback(files, design, {1920, 1080});
    reportPlayback(files, design, {1280, 720});
}

SIGHTLINE_BENCHMARK(studyAnalysis) {
    for (const int participants : {24, 1000, 10'000}) {
        const QTemporaryDir scratch;
        const std::filesystem::path folder = scratch.path().toStdString();
        Study planned;
        planned.design = smallDesign(5, 5);
        createStudy(folder, simulate(planned, {participants, {1, 0.5, 0, -0.5, -1}}));
        const auto fromFileToTables = [&] {
            const Study study = loadStudy(folder);
            resultsToJson(study, analyse(study));
        };
        report(fmt::format("read and analyse {} participants × 100 trials", participants),
               benchmark::medianMilliseconds(participants > 1000 ? 1 : 5, fromFileToTables), "ms");
        Session session(folder);
        session.consent();
        report("store one more answer",
               benchmark::medianMilliseconds(49, [&] { session.answer(numberedAnswer(session.position())); }), "ms");
    }
}

}  // namespace sightline::study
