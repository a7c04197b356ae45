#include <QElapsedTimer>
#include <QEventLoop>
#include <QTimer>
#include <fstream>

#include "core/base/stopwatch.h"
#include "core/process/parallel.h"
#include "privacy/compensate/frame_memory.h"
#include "privacy/quality/quality.h"
#include "privacy/recording/synthetic_walker.h"
#include "tests/benchmarks/benchmark.h"
#include "widgets/common/timeline.h"
#include "widgets/replay/replay_workspace.h"

using namespace sightline;
using benchmark::medianMilliseconds;
using benchmark::report;

namespace {

Camera benchmarkCamera(int width, int height) {
    return Camera::withVerticalFov(60, width, height, {{0.3, 1.6, 0.2}, toOrientation({-25, -6, 0})});
}

double residentMegabytes() {
    long size = 0;
    long resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * 4096 / 1e6;
}

void runEventsFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

}  // namespace

SIGHTLINE_BENCHMARK(compensator) {
    reuseFrameMemory();
    const WorldRenderer office(loadWorld("office"));
    for (const int height : {540, 1080, 2160}) {
        const Camera display = benchmarkCamera(height * 16 / 9, height);
        Camera disturbed = display;
        disturbed.pose = {display.pose.position + Eigen::Vector3d(0.08, 0.05, 0.03), toOrientation({-24, -4, 1})};
        const RgbdImage frame = office.render(disturbed);
        for (const int threads : {1, 0}) {
            setThreadLimit(threads);
            report(fmt::format("{}x{}, {} thread(s)", display.width, height, threadLimit()),
                   medianMilliseconds(15, [&] { compensate(prepareFrame(frame), display); }), "ms");
        }
    }
}

SIGHTLINE_BENCHMARK(worlds) {
    reuseFrameMemory();
    const Camera camera = benchmarkCamera(640, 360);
    cv::Mat4b picture;
    for (const std::string& name : builtInWorldNames()) {
        const Stopwatch building;
        const WorldRenderer renderer(loadWorld(name));
        report(name + ", building and lighting", building.milliseconds(), "ms");
        report(name + ", 640x360", medianMilliseconds(15, [&] { picture = renderer.render(camera).color; }), "ms");
        report(name + ", with every ray through Embree",
               medianMilliseconds(5, [&] { picture = renderer.render(camera, 0, true).color; }), "ms");
    }
    report("PSNR and SSIM, 640x360", medianMilliseconds(15, [&] { psnr(picture, picture), ssim(picture, picture); }),
           "ms");
}

SIGHTLINE_BENCHMARK(replayWindow) {
    constexpr int seconds = 6;
    for (const std::string& world : builtInWorldNames()) {
        ReplaySettings settings;
        settings.world = world;
        settings.headset = "quest-3";
        ReplayWorkspace workspace(settings);
        int frames = 0;
        QObject::connect(&workspace.player(), &ReplayPlayer::frameReady, [&] { ++frames; });
        workspace.resize(1280, 720);
        workspace.show();
        while (frames == 0) runEventsFor(100);
        runEventsFor(500);
        workspace.findChild<Timeline*>()->setPlaying(true);
        const Stopwatch playing;
        runEventsFor(1000 * seconds);
        report(world + ", both eyes at 640x640 with live scores", (frames - 1) / playing.seconds(), "frames/s");
    }
}

SIGHTLINE_BENCHMARK(replayMemory) {
    // Every eighth frame is kept for later ones, so those are all that could pile up. Small pictures keep this short.
    ReplaySettings settings;
    settings.size = "96x54";
    Replay replay(settings, syntheticWalk(3600), loadRenderer(settings));
    for (int frame = 0; frame < replay.frameCount(); frame += 8) {
        replay.picture(frame, ReplayView::Compensated);
        if (frame == replay.frameAt(60)) report("after a minute", residentMegabytes(), "MB");
    }
    report("after an hour", residentMegabytes(), "MB");
}
