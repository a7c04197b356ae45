#include "privacy/sweep/sweep.h"

#include "core/files/json.h"
#include "privacy/replay/replay_scores.h"
#include "privacy/sweep/sweep_store.h"
#include "tests/privacy/sweep/tiny_sweep.h"
#include "tests/support/test.h"

using namespace sightline;

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void aStoppedSweepResumesToTheSameResult() {
        const test::Scratch folder;
        SweepSettings settings = test::tinySweep();
        const SweepResult unbroken = runSweep(settings);
        QCOMPARE(unbroken.rows.size(), 2U);
        QVERIFY(unbroken.synthetic && unbroken.rawRate > 2 * unbroken.chance);
        QVERIFY(unbroken.rows[0].compensated.psnr > unbroken.rows[1].compensated.psnr);
        QVERIFY(unbroken.rows[0].headOffset < unbroken.rows[1].headOffset / 10);

        settings.out = folder.path();
        const Progress progress;
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 runSweep(settings, progress, [&](const SweepResult&) { progress.cancel(); }));
        const SweepResult resumed = runSweep(settings);
        QCOMPARE(resumed.resumed, 1);
        QCOMPARE(toText(toJson(resumed.rows)), toText(toJson(unbroken.rows)));

        // A row's replay settings give the very pictures that it scored.
        Replay replay(resumed.rows[1].replaySettings(settings.replay));
        QCOMPARE(scoreReplay(replay, FrameChoice{2, 2, {}}.runsOf(replay), false).compensated.psnr,
                 resumed.rows[1].compensated.psnr);

        settings.frames = 4;
        QVERIFY_REFUSED(runSweep(settings), "frames");
    }

    void badPlansAreRefusedBeforeAnyWork() {
        SweepSettings settings = test::tinySweep();
        settings.levels = {0.1, -1};
        QVERIFY_REFUSED(runSweep(settings), "gaussian at level -1");
        settings.levels = {0.1};
        settings.renderedFovsDeg = {200};
        QVERIFY_REFUSED(runSweep(settings), "rendered at 200");
    }

    void theFrontierHoldsTheUnbeatenMeans() {
        std::vector<SweepRow> rows;
        const auto add = [&](double level, double rate, double psnr, std::optional<double> fov = {}) {
            rows.push_back({"ar", level, "", fov, {}, {rate, 0, 1}, 0, {}, {psnr, 0}});
        };
        add(1, 0.3, 40);
        add(2, 0.2, 28);
        add(3, 0.1, 20);
        add(4, 0.1, 29);
        add(1, 0.3, 30);
        add(2, 0.2, 99, 80);
        const std::vector<SweepRow> means = meansOverWorlds(rows);
        QCOMPARE(means.at(0).compensated.psnr, 35);
        QCOMPARE(bestFrontier(means, &MeanQuality::psnr), (std::vector<std::size_t>{3, 0}));
    }
};

SIGHTLINE_TEST(SweepTest)
#include "sweep_test.moc"
