#include "widgets/replay/replay_workspace.h"

#include <QComboBox>
#include <QLabel>
#include <QSignalSpy>

#include "core/pictures/image_file.h"
#include "tests/support/screenshot.h"
#include "tests/support/test.h"
#include "widgets/classroom/lesson.h"
#include "widgets/classroom/remote_control.h"
#include "widgets/common/plot.h"
#include "widgets/common/timeline.h"
#include "widgets/replay/clip_panel.h"
#include "widgets/replay/zoom_view.h"
#include "widgets/viewport/viewport.h"

using namespace sightline;

class ReplayWorkspaceTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;
    std::unique_ptr<ReplayWorkspace> workspace_;

    template <typename Part>
    Part& part(const QString& name = {}) {
        return *workspace_->findChild<Part*>(name);
    }

    /// Whether the window shows exactly what the engine gives for the playhead.
    bool shows(const QString& name, ReplayView view, Overlay overlay = Overlay::None,
               EyeLayout eyes = EyeLayout::Left) {
        Replay replay = *workspace_->player().replay();
        const cv::Mat3b expected = withoutAlpha(
            viewPicture(replay.frame(replay.frameAt(part<Timeline>().time())), view, {overlay, eyes, true}));
        return QTest::qWaitFor(
            [&] {
                return part<ZoomView>(name).image().size() == QSize(expected.cols, expected.rows) &&
                       cv::norm(toColorMat(part<ZoomView>(name).image()), expected) == 0;
            },
            patience / 4);
    }

private slots:
    void initTestCase() {
        ReplaySettings settings;
        settings.size = "320x180";
        workspace_ = std::make_unique<ReplayWorkspace>(settings);
        workspace_->resize(1200, 680);
        workspace_->show();
        QTRY_VERIFY_WITH_TIMEOUT(workspace_->player().replay() != nullptr, patience);
    }

    void opensOnTheWalkerAndScrubs() {
        QVERIFY(shows("Original", ReplayView::Original));
        part<Timeline>().setTime(12.34);
        QVERIFY(shows("Disturbed", ReplayView::Disturbed));
        QVERIFY(shows("Compensated", ReplayView::Compensated));
        QVERIFY(part<ZoomView>("Compensated").imageRect().width() > 250);
        const Eigen::Vector3d head = workspace_->player().replay()->paths()->at(12.34).truth.position;
        const std::vector<DrawnLine>& lines = part<Viewport>("paths").drawing().lines;
        QVERIFY(std::ranges::any_of(
            lines, [&](const DrawnLine& line) { return line.points.size() > 9 && line.points.back() == head; }));
    }

    void settingsActWhileItPlays() {
        QVERIFY(test::click(*workspace_, "Play"));
        QSignalSpy opened(&workspace_->player(), &ReplayPlayer::opened);
        QVERIFY(enterValue(*workspace_, "mechanism", "ar"));
        QVERIFY(opened.wait(patience));
        QVERIFY(part<Timeline>().isPlaying());
        const auto scored = [&](int series) {
            std::vector<double> values = part<Plot>("psnr").figure().series.at(series).y;
            std::erase_if(values, [](double value) { return std::isnan(value); });
            return values;
        };
        QTRY_VERIFY_WITH_TIMEOUT(scored(0).size() >= 4, patience);
        QVERIFY(test::click(*workspace_, "Play"));
        QVERIFY(cv::mean(scored(1))[0] > cv::mean(scored(0))[0] + 6);
        QVERIFY(shows("Compensated", ReplayView::Compensated));
        QCOMPARE(workspace_->command(), "sightline replay --mechanism ar --size 320x180");
    }

    void overlaysReplaceThePictures() {
        for (const Overlay overlay : {Overlay::Error, Overlay::Depth, Overlay::Holes, Overlay::None}) {
            part<QComboBox>("overlay").setCurrentIndex(static_cast<int>(overlay));
            QVERIFY(shows("Compensated", ReplayView::Compensated, overlay));
        }
    }

    void theWipeFollowsTheMouse() {
        const cv::Mat3b disturbed = toColorMat(part<ZoomView>("Disturbed").image());
        const cv::Mat3b compensated = toColorMat(part<ZoomView>("Compensated").image());
        part<QComboBox>("arrangement").setCurrentText("Wipe from disturbed");
        auto& wipe = part<ZoomView>("Wipe");
        QTRY_VERIFY(wipe.imageRect().width() > 450);
        QTest::mouseClick(&wipe, Qt::LeftButton, {},
                          wipe.imageRect().center() - QPoint(wipe.imageRect().width() / 4, 0));
        const cv::Mat3b shown = toColorMat(wipe.image());
        QCOMPARE(cv::norm(shown.colRange(0, 78), disturbed.colRange(0, 78)), 0);
        QCOMPARE(cv::norm(shown.colRange(82, 320), compensated.colRange(82, 320)), 0);
        part<QComboBox>("arrangement").setCurrentText("Side by side");
    }

    void theViewsZoomTogether() {
        auto& view = part<ZoomView>("Disturbed");
        QWheelEvent wheel(view.imageRect().center(), {}, {}, {0, 3 * 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        QCOMPARE_NEAR(view.shownPart().width(), 0.512, 1e-9);
        QCOMPARE_NEAR(view.shownPart().center().x(), 0.5, 0.01);
        QCOMPARE(part<ZoomView>("Original").shownPart(), view.shownPart());
        QTest::mouseDClick(&view, Qt::LeftButton);
        QCOMPARE(part<ZoomView>("Compensated").shownPart().width(), 1);
    }

    void exportsWhatItShows() {
        const test::Scratch folder;
        QSignalSpy exported(&part<ClipPanel>(), &ClipPanel::exported);
        part<ClipPanel>().run(folder / "view.png");
        QVERIFY(exported.wait(patience));
        QCOMPARE(cv::norm(readColorImage(folder / "view.png"), toColorMat(part<ZoomView>("Compensated").image())), 0);
        QVERIFY(part<QLabel>("clip scores").text().contains("VMAF"));
    }

    void aHeadsetShowsItsEyesAndItsWorstMoment() {
        const auto reopen = [&](const char* headset, const char* size) {
            QVERIFY(enterValue(*workspace_, "headset", headset) && enterValue(*workspace_, "size", size));
            QTRY_VERIFY_WITH_TIMEOUT(canPress(*workspace_, "Score"), patience);
        };
        reopen("quest-3", "96x96");
        QVERIFY(shows("Compensated", ReplayView::Compensated));
        QTest::keyClicks(&part<QComboBox>("eyes"), "Anaglyph");
        QVERIFY(shows("Compensated", ReplayView::Compensated, Overlay::None, EyeLayout::Anaglyph));
        QVERIFY(part<Plot>("hand error").isVisible() && part<Plot>("hand error").figure().series.at(0).y.at(9) > 1);

        QVERIFY(test::click(*workspace_, "Worst moment"));
        QTRY_VERIFY_WITH_TIMEOUT(part<QLabel>("clip scores").isVisible(), patience);
        Replay replay = *workspace_->player().replay();
        const int worst = scoreReplay(replay, FrameChoice{120, 120, {}}.runsOf(replay)).compensated.worstFrame;
        QCOMPARE(replay.frameAt(part<Timeline>().time()), worst);
        part<QComboBox>("eyes").setCurrentIndex(0);
        reopen("none", "320x180");
    }

    void aBadWorldLeavesTheReplayAsItWas() {
        const std::string before = workspace_->command();
        QVERIFY(workspace_->openPath("missing.glb"));
        QVERIFY(workspace_->command() != before);
        QTRY_COMPARE_WITH_TIMEOUT(workspace_->command(), before, patience);
        QVERIFY(!workspace_->openPath("scene.json"));
    }

    void aTypedStartMovesThePlayheadAndFollowsIt() {
        QVERIFY(enterValue(*workspace_, "start", "7.5"));
        QCOMPARE(part<Timeline>().time(), 7.5);
        part<Timeline>().setTime(3);
        QVERIFY(enterValue(*workspace_, "start", "7.5"));
        QCOMPARE(part<Timeline>().time(), 7.5);
    }

    void theLessonShowsWhatItClaims() {
        const auto lesson = std::ranges::find(lessons(), "Disturb and compensate", &Lesson::title);
        std::vector<ReplayFrame> frames;
        for (const LessonStep& step : lesson->steps) {
            for (const LessonAction& action : step.actions) {
                if (action.kind == LessonAction::Kind::Set)
                    QVERIFY(enterValue(*workspace_, action.target, action.value));
                QTRY_VERIFY_WITH_TIMEOUT(canPress(*workspace_, "Score"), patience);
            }
            Replay replay = *workspace_->player().replay();
            frames.push_back(replay.frame(replay.frameAt(part<Timeline>().time())));
        }
        const CompensatedView& forgetful = frames.at(2).eyes[0].compensated;
        QVERIFY(forgetful.guessed.pixels > 0.03 * forgetful.color.total());
        QVERIFY(frames.at(3).eyes[0].compensated.guessed.pixels < forgetful.guessed.pixels / 2);
        QVERIFY(scoreFrame(frames[3]).compensated.psnr > scoreFrame(frames[2]).compensated.psnr + 1);
    }

    void closingWhileItPlaysSignalsNothing() {
        part<Timeline>().setPlaying(true);
        QVERIFY(QSignalSpy(&workspace_->player(), &ReplayPlayer::frameReady).wait(patience));
        QStringList order;
        connect(&part<Timeline>(), &Timeline::playingChanged, this, [&] { order << "stopped"; });
        connect(&workspace_->player(), &QObject::destroyed, this, [&] { order << "destroyed"; });
        workspace_.reset();
        QCoreApplication::processEvents();
        QCOMPARE(order, (QStringList{"destroyed"}));
    }

    void cleanupTestCase() { workspace_.reset(); }
};

SIGHTLINE_TEST(ReplayWorkspaceTest)
#include "replay_workspace_test.moc"
