#include "core/files/files.h"
#include "core/pictures/image_file.h"
#include "privacy/recording/synthetic_walker.h"
#include "privacy/replay/cameras.h"
#include "privacy/replay/overlays.h"
#include "privacy/replay/replay_scores.h"
#include "tests/support/test.h"

using namespace sightline;

class ReplayTest : public QObject {
    Q_OBJECT

    ReplayLoader loader_;

    static ReplaySettings small(const std::string& mechanism) {
        ReplaySettings settings;
        settings.size = "240x136";
        settings.disturb.mechanism = mechanism;
        return settings;
    }

private slots:
    void scrubbingGivesThePictureOfPlaying() {
        Replay played = loader_.open(small("ar"));
        EyeFrame last;
        for (int frame = 440; frame <= 470; ++frame) last = played.frame(frame).eyes[0];
        QVERIFY(last.compensated.guessed.pixels < last.compensated.unseen.pixels);
        Replay scrubbed = loader_.open(small("ar"));
        scrubbed.frame(900);
        for (const ReplayView view : {ReplayView::Original, ReplayView::Disturbed, ReplayView::Compensated}) {
            QCOMPARE(cv::norm(scrubbed.picture(470, view), withoutAlpha(last.color(view))), 0);
        }
    }

    void playingNeverHasToRenderAnOldFrameAgain() {
        for (int count = 0; count <= 12; ++count) {
            std::vector<int> kept;
            for (int frame = 0; frame < 20'000; ++frame) {
                const std::vector<int> wanted = earlierFrameIndices(frame, count);
                QVERIFY(std::ssize(wanted) <= count);
                for (const int index : wanted)
                    QVERIFY(index < frame && (index == frame - 1 || std::ranges::count(kept, index) == 1));
                kept = wanted;
            }
        }
    }

    void earlierFramesLessenErrorAndFlicker() {
        const auto scoresWith = [&](int earlierFrames) {
            ReplaySettings settings = small("ar");
            settings.earlierFrames = earlierFrames;
            Replay replay = loader_.open(settings);
            return scoreReplay(replay, FrameChoice{24, 3, {}}.runsOf(replay));
        };
        const ReplayScores with = scoresWith(6);
        const ReplayScores without = scoresWith(0);
        QCOMPARE(with.disturbed.psnr, without.disturbed.psnr);
        QVERIFY(with.compensated.psnr > without.compensated.psnr + 0.2);
        QVERIFY(*with.compensated.flicker < *without.compensated.flicker);
        QVERIFY(*with.compensated.flicker < *with.disturbed.flicker / 3);
    }

    void theMarginSuitsTheDisturber() {
        const double forPositions = fieldOfView(renderedEyes(small("ar"))[0]).y();
        const double forTurns = fieldOfView(renderedEyes(small("mask"))[0]).y();
        QVERIFY(forPositions > 61 && forPositions < 80 && forTurns > forPositions);

        ReplaySettings given = small("ar");
        given.renderedFovDeg = 80;
        QCOMPARE_NEAR(fieldOfView(renderedEyes(given)[0]).y(), 80, 0.5);
        QCOMPARE(renderedEyes(given)[0].fy, displayedEyes(given, 0)[0].fy);
        given.sameResolution = true;
        QCOMPARE_NEAR(fieldOfView(renderedEyes(given)[0]).y(), 80, 1e-9);
        QCOMPARE(renderedEyes(given)[0].height, 136);
        QCOMPARE(loader_.open(given).frame(0).eyes[0].disturbed.camera.fy, displayedEyes(given, 0)[0].fy);
    }

    void aRecordingIsPlacedByItsFloorAndCentre() {
        Trajectory walk = syntheticWalk(4);
        const HeadPaths home = placeAndDisturb(walk, "walk", small("ar").disturb);
        for (Sample& sample : walk.samples) sample.poses[Head]->position += Eigen::Vector3d(-725, 25, 1040);
        for (int gap = 50; gap < 100; ++gap) walk.samples[gap].poses[Head].reset();
        const HeadPaths away = placeAndDisturb(walk, "walk", small("ar").disturb);
        QCOMPARE(away.floor, 25);
        QCOMPARE_NEAR(away.at(3).truth.position.y(), home.at(3).truth.position.y(), 1e-9);
        QVERIFY((away.at(3).truth.position - home.at(3).truth.position).norm() < 0.5);
        QCOMPARE_NEAR(away.at(1.7).time, 0.98, 1e-9);

        for (Sample& sample : walk.samples) sample.poses[Head].reset();
        QVERIFY_REFUSED(placeAndDisturb(walk, "walk", {}), "never tracked");
    }

    void aReplayOpensFacingTheUsersModel() {
        const test::Scratch folder;
        ReplaySettings settings = small("ar");
        settings.world = folder / "tower.obj";
        writeFileAtomically(settings.world, "v 9 0 1\nv 11 0 1\nv 10 0 -1\nv 10 9 0\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
        const cv::Mat1f top = Replay(settings).frame(0).eyes[0].original.depth.row(0);
        QVERIFY(cv::countNonZero(top < 10) > 20);
    }

    void runsHoldTheFramesAskedForOnce() {
        const Replay replay = loader_.open(small("ar"));
        const int total = replay.frameCount();
        for (const int frames : {1, 2, 7, 300, total - 1, total, total + 5, 0}) {
            int count = 0;
            int end = 0;
            for (const cv::Range& run : FrameChoice{frames, 10, {}}.runsOf(replay)) {
                QVERIFY(run.start >= std::exchange(end, run.end) && run.end <= total);
                count += run.size();
            }
            QCOMPARE(count, frames == 0 ? total : std::min(frames, total));
        }
        QCOMPARE((FrameChoice{5, 10, 2.0}.runsOf(replay)), std::vector{cv::Range(100, 105)});
        QVERIFY_REFUSED(static_cast<void>(FrameChoice{5, 10, 61.0}.runsOf(replay)), "ends at");
    }

    void overlaysShowWhatTheyName() {
        EyeFrame frame = loader_.open(small("ar")).frame(400).eyes[0];
        const auto count = [](const cv::Mat4b& picture, const cv::Vec4b& color) {
            return std::count(picture.begin(), picture.end(), color);
        };
        QCOMPARE(count(withOverlay(frame, ReplayView::Compensated, Overlay::Holes), {255, 160, 0, 255}),
                 frame.compensated.guessed.pixels);
        const auto heat = [&](ReplayView view) { return cv::mean(withOverlay(frame, view, Overlay::Error))[0]; };
        QVERIFY(heat(ReplayView::Disturbed) > 2 * heat(ReplayView::Compensated));
        frame.original.depth(0, 0) = 1;
        frame.original.depth(0, 1) = 30;
        const cv::Mat4b depth = withOverlay(frame, ReplayView::Original, Overlay::Depth);
        QVERIFY(depth(0, 0)[0] > depth(0, 0)[2] && depth(0, 1)[0] < depth(0, 1)[2]);
    }
};

SIGHTLINE_TEST(ReplayTest)
#include "replay_test.moc"
