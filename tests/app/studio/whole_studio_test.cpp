#include "core/pictures/image_file.h"
#include "scene/project/examples.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/support/test.h"
#include "tests/support/typing.h"
#include "widgets/classroom/lesson_bar.h"
#include "widgets/common/plot.h"
#include "widgets/common/timeline.h"
#include "widgets/replay/zoom_view.h"

namespace sightline {

class WholeStudioTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 180'000;

private slots:
    void initTestCase() { applyTheme({}); }

    void findsAHiddenHazardTrainsItAwayAndReplaysAWalk() {
        const test::Scratch runs;
        test::Studio studio;
        QVERIFY(studio.cover(0, 1) > 0.9);

        QVERIFY(test::click(studio.window, "Train"));
        const Workspace& train = *studio.window.currentWorkspace();
        test::typeInto(train, "runs_folder", QString::fromStdString(runs.path()));
        test::typeInto(train, "steps", "200000");
        QVERIFY(test::click(train, "Start"));
        const std::vector<Series>& rewards = train.findChild<Plot*>("Reward per step")->figure().series;
        QTRY_VERIFY_WITH_TIMEOUT(!rewards.empty() && train.unsavedWork().isEmpty(), patienceMs);
        QVERIFY(rewards[0].y.back() > rewards[0].y.front());
        QVERIFY(test::click(train, "Apply to scene"));
        QTRY_COMPARE_WITH_TIMEOUT(studio.window.currentWorkspace(), studio.workspace, patienceMs);
        QTRY_VERIFY_WITH_TIMEOUT(studio.cover(0, 0) < 0.01 && studio.cover(0, 1) < 0.01, patienceMs);
        QVERIFY((studio.scene().holograms[0].position - crossingExample().holograms[0].position).norm() > 0.1);
        QVERIFY(studio.scene().holograms[0].opacity > 0.8);

        QVERIFY(test::click(studio.window, "Replay"));
        const Workspace& replay = *studio.window.currentWorkspace();
        const auto picture = [&](const char* name) { return replay.findChild<ZoomView*>(name)->image(); };
        QTRY_VERIFY_WITH_TIMEOUT(!picture("Compensated").isNull(), patienceMs);
        const QImage first = picture("Original");
        replay.findChild<Timeline*>()->setTime(10);
        QTRY_VERIFY_WITH_TIMEOUT(picture("Original") != first, patienceMs);
        const auto psnrOf = [&](const char* name) {
            return cv::PSNR(toColorMat(picture("Original")), toColorMat(picture(name)));
        };
        QVERIFY(psnrOf("Compensated") > psnrOf("Disturbed") + 6);
    }

    void everyLessonRunsToItsEnd_data() {
        QCOMPARE(lessons().size(), 4U);
        QTest::addColumn<int>("index");
        for (int index = 0; index < 4; ++index) QTest::newRow(qPrintable(lessons()[index].title)) << index;
    }

    void everyLessonRunsToItsEnd() {
        QFETCH(int, index);
        test::Studio studio;
        QVERIFY(test::click(studio.window, "Welcome"));
        QVERIFY(test::click(studio.window, QString("Start lesson %1").arg(index + 1)));
        const LessonBar& bar = studio.window.lessonBar();
        const std::size_t steps = lessons()[index].steps.size();
        for (std::size_t step = 1; step <= steps; ++step) {
            QTRY_VERIFY_WITH_TIMEOUT(bar.isStepDone(), patienceMs);
            test::keepScreenshot(studio.window, QString("lesson-%1-%2").arg(index + 1).arg(step));
            QVERIFY(test::click(bar, step < steps ? "Next" : "Finish"));
        }
        QVERIFY(!bar.isVisible());
        QVERIFY(studio.window.findChild<QMessageBox*>() == nullptr);
    }
};

SIGHTLINE_TEST(WholeStudioTest)

}  // namespace sightline

#include "whole_studio_test.moc"
