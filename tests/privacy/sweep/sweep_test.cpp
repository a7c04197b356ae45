#include "privacy/sweep/sweep.h"

#include "core/files/json.h"
#include "privacy/defence/calibrate.h"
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
        QCOMPARE(scoreReplay(replay, FrameChoice{2, 2, {}}.runsOf(replay)).compensated.psnr,
                 resumed.rows[1].compensated.psnr);

        settings.frames = 4;
        QVERIFY_REFUSED(runSweep(settings), "frames");
    }

    void rowsAreMeasuredAgainWhenTheirFilesChange() {
        const test::Scratch folder;
        SweepSettings settings = test::tinySweep();
        settings.levels = {0.1};
        settings.out = folder / "results";
        settings.worlds = {folder / "wall.obj", "office"};
        settings.replay.disturb.calibration = folder / "calibration.json";
        Calibration calibration = calibrationOf({});
        saveCalibration(settings.replay.disturb.calibration, calibration);
        writeFileAtomically(folder / "wall.obj", "mtllib wall.mtl\nusemtl a\nv -9 0 -3\nv 9 0 -3\nv 0 9 -3\nf 1 2 3\n");
        writeFileAtomically(folder / "wall.mtl", "newmtl a\nKd 1 0 0\n");
        runSweep(settings);
        QCOMPARE(runSweep(settings).resumed, 2);
        writeFileAtomically(folder / "wall.mtl", "newmtl a\nKd 0 0 1\n");
        QCOMPARE(runSweep(settings).resumed, 1);
        calibration.eyeHeight += 0.1;
        saveCalibration(settings.replay.disturb.calibration, calibration);
        QCOMPARE(runSweep(settings).resumed, 0);
        QCOMPARE(readSweep(settings.out).rows.size(), 2U);
    }

    void aFolderIsSharedWithNoOtherSweepAndKeepsUsersFiles() {
        const test::Scratch folder;
        SweepSettings settings = test::tinySweep();
        settings.levels = {0.1};
        settings.out = folder.path();
        writeFileAtomically(folder / "sweep.csv", "mine");
        QVERIFY_REFUSED(runSweep(settings), "--overwrite");
        QCOMPARE(readFile(folder / "sweep.csv", megabyte), "mine");
        const OutputRule overwriting{"sweep", {}, true};
        runSweep(
            settings, {}, [&](const SweepResult&) { QVERIFY_REFUSED(runSweep(settings), "another sweep"); },
            overwriting);
        settings.frames = 4;
        QCOMPARE(runSweep(settings, {}, {}, overwriting).resumed, 0);
        QCOMPARE(readSweepSettings(folder.path()).frames, 4);
    }

    void rowsAreMeansOverSeeds() {
        SweepSettings settings = test::tinySweep();
        settings.levels = {0.1};
        const SweepRow first = runSweep(settings).rows.at(0);
        settings.replay.disturb.seed = 2;
        const SweepRow second = runSweep(settings).rows.at(0);
        settings.replay.disturb.seed = 1;
        settings.seeds = 2;
        const SweepRow both = runSweep(settings).rows.at(0);
        QCOMPARE(both.compensated.psnr, (first.compensated.psnr + second.compensated.psnr) / 2);
        QCOMPARE(both.reidentification.value, (first.reidentification.value + second.reidentification.value) / 2);
        QCOMPARE_NEAR(both.seedRange, std::abs(first.reidentification.value - second.reidentification.value), 1e-12);
        // The mean length of a normal vector in three dimensions.
        QCOMPARE_NEAR(*both.hands.reach, 0.1 * std::sqrt(8 / std::numbers::pi), 0.01);
    }

    void theDefaultAttackerIsTheAuditsStrongest() {
        SweepSettings settings = test::tinySweep();
        settings.levels = {0.3};
        const SweepResult bySeconds = runSweep(settings);
        settings.attack = SweepSettings().attack;
        const SweepResult strongest = runSweep(settings);
        QVERIFY(strongest.wholeRecordings && !bySeconds.wholeRecordings);
        QVERIFY(strongest.rows[0].reidentification.value > bySeconds.rows[0].reidentification.value);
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
        QCOMPARE(bestFrontier(means, [](const SweepRow& row) { return row.compensated.psnr; }),
                 (std::vector<std::size_t>{3, 0}));
    }
};

SIGHTLINE_TEST(SweepTest)
#include "sweep_test.moc"
