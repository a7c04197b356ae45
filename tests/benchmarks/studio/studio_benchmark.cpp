#include <QEventLoop>
#include <QProcess>
#include <QScreen>
#include <QTemporaryDir>
#include <ctime>

#include "core/arithmetic/random.h"
#include "core/base/stopwatch.h"
#include "scene/project/examples.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/locations.h"
#include "tests/support/pointer.h"
#include "widgets/classroom/remote_control.h"
#include "widgets/common/plot.h"

namespace sightline::benchmark {
namespace {

/// Runs the event loop as the studio does, without the polling of QTest::qWait.
void letRun(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

/// The longest that a 2 ms timer had to wait, from the start of `work` until `milliseconds` after it.
double longestStall(const std::function<void()>& work, int milliseconds) {
    double longest = 0;
    Stopwatch sinceTick;
    QTimer ticker;
    QObject::connect(&ticker, &QTimer::timeout,
                     [&] { longest = std::max(longest, std::exchange(sinceTick, {}).milliseconds()); });
    ticker.start(2);
    work();
    letRun(milliseconds);
    return longest;
}

void dragAmong(int things) {
    test::Studio studio;
    studio.window.document().reset(crowdedScene(4, things / 2, things / 2, 1));
    studio.window.document().select({studio.scene().holograms[0].id});
    letRun(1500);
    int drawn = 0;
    int measured = 0;
    QTimer mouse;
    QObject::connect(&studio.editor, &Viewport::frameDrawn, &mouse, [&] { ++drawn; });
    QObject::connect(&studio.workspace->live(), &LiveScene::measured, &mouse, [&] { ++measured; });
    const Eigen::Vector3d start = studio.scene().holograms[0].position;
    const QPointF grip = studio.editor.gizmo().gripOf({Handle::Kind::Move, 0}).value();
    QTest::mousePress(&studio.editor, Qt::LeftButton, {}, grip.toPoint());
    const Stopwatch watch;
    QObject::connect(&mouse, &QTimer::timeout,
                     [&] { test::dragTo(studio.editor, grip + QPointF(60 * std::sin(2 * watch.seconds()), 0)); });
    mouse.start(8);
    letRun(4000);
    if (studio.scene().holograms[0].position == start) qFatal("The drag moved nothing");
    report(fmt::format("dragging among {} things: the viewport", things), drawn / watch.seconds(), "frames/s");
    report(fmt::format("dragging among {} things: four views and the table", things), measured / watch.seconds(),
           "frames/s");
}

}  // namespace

SIGHTLINE_BENCHMARK(studioStart) {
    const QTemporaryDir home;
    const auto isDrawn = [] {
        return test::warningStripes(QGuiApplication::primaryScreen()->grabWindow(0, 0, 0, 1500, 900).toImage()) > 100;
    };
    for (const char* which : {"first start, with no shader cache", "next start"}) {
        while (isDrawn()) letRun(20);
        QProcess studio;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
            environment.insert(name, home.path());
        studio.setProcessEnvironment(environment);
        const Stopwatch watch;
        studio.start(QString::fromStdString(test::executable()), QStringList());
        while (!isDrawn() && watch.seconds() < 20) letRun(20);
        report(fmt::format("{}: until the scene and the views are on the screen", which), watch.seconds(), "s");
        letRun(1000);
        studio.kill();
        studio.waitForFinished();
    }
}

SIGHTLINE_BENCHMARK(studioDrag) {
    applyTheme({});
    for (const int things : {200, 2000}) dragAmong(things);
}

SIGHTLINE_BENCHMARK(studioStalls) {
    applyTheme({});
    const QTemporaryDir runs;
    test::Studio studio;
    letRun(1500);
    const auto open = [&](const QString& id, int milliseconds) {
        report("longest stall, opening " + id.toStdString(),
               longestStall([&] { studio.window.showWorkspace(id); }, milliseconds), "ms");
    };
    const auto during = [&](const QString& start, const QString& stop) {
        QWidget& workspace = *studio.window.currentWorkspace();
        const auto push = [&](const QString& text) {
            if (!press(workspace, text)) qFatal("Cannot press %s", qPrintable(text));
        };
        const double running = longestStall([&] { push(start); }, 4000);
        report("longest stall, during " + start.toStdString(),
               std::max(running, longestStall([&] { press(workspace, stop); }, 1000)), "ms");
    };
    const auto idle = [&] {
        letRun(1000);
        const std::clock_t before = std::clock();
        letRun(2000);
        report("idle", 100.0 * double(std::clock() - before) / CLOCKS_PER_SEC / 2, "% of a core");
    };
    idle();
    open("welcome", 1500);
    open("train", 1500);
    enterValue(*studio.window.currentWorkspace(), "runs_folder", runs.path());
    during("Start", "Stop");
    open("privacy", 6000);
    during("Compare all", "Cancel");
    open("replay", 4000);
    during("Play", "Play");
    idle();
    open("tradeoff", 6000);
    open("study", 4000);
    idle();
}

SIGHTLINE_BENCHMARK(studioPlot) {
    Series walk{.name = "synthetic"};
    Random random(1);
    for (int i = 0; i < 1'000'000; ++i) {
        walk.x.push_back(i);
        walk.y.push_back((i > 0 ? walk.y.back() : 0) + random.normal());
    }
    Plot plot({.series = {walk}});
    plot.resize(1200, 600);
    plot.show();
    letRun(1000);
    QWidget& canvas = *plot.childAt(600, 300);
    QTest::mousePress(&canvas, Qt::LeftButton, {}, {600, 300});
    int step = 0;
    const double frame = medianMilliseconds(41, [&] {
        test::dragTo(canvas, {600.0 + ++step, 300});
        // One pass for the queued replot, and one for the paint that it asks for.
        for (int pass = 0; pass < 2; ++pass) QCoreApplication::processEvents();
    });
    report("panning a plot of a million points", 1000 / frame, "frames/s");
}

}  // namespace sightline::benchmark
