#include "privacy/replay/headset.h"

#include "core/pictures/image_file.h"
#include "privacy/recording/synthetic_walker.h"
#include "privacy/replay/cameras.h"
#include "privacy/replay/replay_scores.h"
#include "privacy/replay/view_picture.h"
#include "scene/world/builder.h"
#include "scene/world/people.h"
#include "scene/world/textures.h"
#include "tests/support/test.h"

using namespace sightline;

class HeadsetTest : public QObject {
    Q_OBJECT

    static ReplaySettings quest() {
        ReplaySettings settings;
        settings.headset = "quest-3";
        settings.size = "160x160";
        settings.disturb.floor = 0;
        return settings;
    }

    /// A wall that fills the view 2 m ahead, with a white post on it straight ahead.
    static WorldRenderer wall() {
        Builder builder(0);
        builder.sheet({texture::paving(), 0x808080, 20, 1}, {-50, -50, -2}, {100, 0, 0}, {0, 100, 0}, 100);
        builder.sheet({{}, 0xffffff, 1, 1}, {-0.05, -50, -1.999}, {0.1, 0, 0}, {0, 100, 0}, 100);
        return WorldRenderer({builder.take(), {}, {}, cv::Mat3b(2, 2, cv::Vec3b()), controllerModels()});
    }

    static Trajectory standing(const Eigen::Vector3d& head = {0, 1.6, 0}, std::optional<Pose> right = {}) {
        Trajectory trajectory;
        for (int row = 0; row < 10; ++row)
            trajectory.samples.push_back({row / 50.0, {Pose{head}, std::nullopt, right}});
        return trajectory;
    }

    static double middleOfPost(const cv::Mat4b& row) {
        double sum = 0;
        double weight = 0;
        for (int x = 0; x < row.cols; ++x) {
            const int white = std::max(0, row(0, x)[1] - 128);
            sum += x * white;
            weight += white;
        }
        return sum / weight;
    }

private slots:
    void theEyesHaveThePresetsField() {
        const std::vector<Camera> eyes = displayedEyes(quest(), 0.07);
        const auto angle = [](const Camera& eye, double x) { return degrees(std::atan(eye.localRay(x, 0).x())); };
        QCOMPARE_NEAR(angle(eyes[0], -0.5), -55, 0.2);
        QCOMPARE_NEAR(angle(eyes[1], 159.5), 55, 0.2);
        QCOMPARE_NEAR(angle(eyes[0], 159.5), 40.7, 0.2);
        QCOMPARE_NEAR(fieldOfView(eyes[0]).y(), 96, 0.2);
        QCOMPARE(eyes[1].pose.position.x() - eyes[0].pose.position.x(), 0.07);
        QVERIFY_REFUSED(eyeExtentOf("quest3"), "quest-3");
    }

    void theAppLearnsNeitherTheEyeDistanceNorMorePixelsThanTheBudget() {
        for (const std::string& name : headsetNames()) {
            ReplaySettings settings = quest();
            settings.headset = name;
            const std::vector<Camera> drawn = renderedEyes(settings);
            QVERIFY(drawn[0].width * drawn[0].height <= 2 * 160 * 160);
            settings.eyeDistance = 0.055;
            const std::vector<Camera> other = renderedEyes(settings);
            QCOMPARE(other[1].pose.position.x() - other[0].pose.position.x(), standardEyeDistance);
            QVERIFY(other[0].cx == drawn[0].cx && other[0].fx == drawn[0].fx && other[0].width == drawn[0].width);
        }
        ReplaySettings given = quest();
        given.renderedFovDeg = 120;
        QCOMPARE_NEAR(fieldOfView(renderedEyes(given)[1]).y(), 120, 0.6);
    }

    void disparityHasItsClosedForm() {
        // The app believes the head to be 0.5 m further from the wall.
        Replay replay(quest(), standing(), standing({0, 1.6, 0.5}), wall());
        const ReplayFrame frame = replay.frame(0);
        const FrameScores scores = scoreFrame(frame);
        QCOMPARE_NEAR(*scores.disturbed.disparityArcmin, 60 * degrees(0.067 / 2 - 0.063 / 2.5), 0.05);
        QVERIFY(*scores.compensated.disparityArcmin < 0.3);

        const double pixels = replay.displayed()[0].fx * 0.067 / 2;
        const cv::Mat4b both = viewPicture(frame, ReplayView::Compensated, {});
        const int half = both.cols / 2;
        QCOMPARE_NEAR(middleOfPost(both.row(70).colRange(0, half)), (half - 1 + pixels) / 2, 0.2);
        QCOMPARE_NEAR(middleOfPost(both.row(70).colRange(half, 2 * half)), (half - 1 - pixels) / 2, 0.2);
        const cv::Mat4b sphere = viewPicture(frame, ReplayView::Original, {.eyes = EyeLayout::Vr180});
        QCOMPARE(sphere.cols, 2 * sphere.rows);
        QCOMPARE_NEAR(middleOfPost(sphere.row(sphere.rows / 2).colRange(0, sphere.rows)),
                      (sphere.rows - 1 + pixels) / 2, 0.2);
        const cv::Mat4b anaglyph = viewPicture(frame, ReplayView::Compensated, {.eyes = EyeLayout::Anaglyph});
        QCOMPARE_NEAR(middleOfPost(anaglyph.row(70)), (half - 1 - pixels) / 2, 0.2);
    }

    void controllersAreDrawnWhereTheAppBelievesAndMarkedWhereTheyAre() {
        const Pose felt{{0.1, 1.5, -0.4}};
        const Pose told{{-0.1, 1.5, -0.4}, toOrientation({20, 0, 0})};
        Replay replay(quest(), standing({0, 1.6, 0}, felt), standing({0, 1.6, 0}, told), wall());
        QCOMPARE_NEAR(*replay.paths()->handError.reach, 0.2, 1e-9);
        QCOMPARE_NEAR(*replay.paths()->handError.pointingDeg, 20, 1e-9);
        const ReplayFrame frame = replay.frame(0);
        const EyeFrame& eye = frame.eyes[0];
        const auto pixelOf = [&](const Pose& hand) {
            const Eigen::Vector3d at = eye.original.camera.project(hand.position);
            return cv::Point(cvRound(at.x()), cvRound(at.y()));
        };
        QVERIFY(eye.compensated.nearness(pixelOf(told)) > 2 && eye.compensated.nearness(pixelOf(felt)) < 1);
        QVERIFY(replay.withTrueHands(0)[0].depth(pixelOf(felt)) < 0.5);
        const cv::Vec4b mark =
            viewPicture(frame, ReplayView::Compensated, {Overlay::None, EyeLayout::Left, true})(pixelOf(felt));
        QVERIFY(mark[1] > mark[0] + 60);
        const ViewScores scores = scoreReplay(replay, {{0, 1}}, {.trueHands = true}).compensated;
        QVERIFY(*scores.trueHandsPsnr < scores.psnr - 3);

        Trajectory shorter = standing();
        shorter.samples.pop_back();
        QVERIFY_REFUSED(Replay(quest(), standing(), shorter, wall()), "one for one");
    }

    void aSlowOrLateAppShowsItsOlderFrame() {
        ReplaySettings settings = quest();
        ReplayLoader loader;
        Replay prompt = loader.open(settings);
        settings.appEvery = 2;
        settings.appDelay = 0.03;
        Replay late = loader.open(settings);
        for (const auto& [shown, drawn] : {std::pair(102, 100), {103, 100}, {104, 102}, {1, 0}})
            QCOMPARE(cv::norm(late.picture(shown, ReplayView::Disturbed), prompt.picture(drawn, ReplayView::Disturbed)),
                     0);
        const cv::Mat3b jumpedTo = Replay(late).picture(140, ReplayView::Compensated);
        for (int frame = 120; frame < 140; ++frame) late.picture(frame, ReplayView::Compensated);
        QCOMPARE(cv::norm(late.picture(140, ReplayView::Compensated), jumpedTo), 0);
        const FrameScores scores = scoreFrame(late.frame(141));
        QVERIFY(scores.compensated.psnr > scores.disturbed.psnr + 6);
    }

    void theWorstMomentIsFound() {
        Trajectory truth = standing();
        for (int row = 10; row < 150; ++row) truth.samples.push_back({row / 50.0, truth.samples[0].poses});
        Trajectory released = truth;
        released.samples[40].poses[Head]->orientation = toOrientation({180, 0, 0});
        released.samples[90].poses[Head]->orientation = toOrientation({60, 0, 0});
        ReplaySettings settings = quest();
        settings.size = "32x32";
        settings.earlierFrames = 0;
        Replay replay(settings, truth, released, wall());
        const ViewScores scores = scoreReplay(replay, {{0, 150}}).compensated;
        QCOMPARE(scores.worstFrame, 40);
        // Of 150 frames, the first percentile is the second worst.
        QCOMPARE(scores.worstPsnr, scoreFrame(replay.frame(90)).compensated.psnr);
    }
};

SIGHTLINE_TEST(HeadsetTest)
#include "headset_test.moc"
