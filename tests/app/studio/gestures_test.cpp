// Each gesture that docs/studio.md and docs/scene.md promise.
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <set>

#include "scene/project/examples.h"
#include "scene/project/project_file.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/support/gestures.h"
#include "tests/support/test.h"
#include "widgets/classroom/lesson_bar.h"
#include "widgets/common/image_view.h"
#include "widgets/common/plot.h"
#include "widgets/common/timeline.h"

namespace sightline {

class GesturesTest : public QObject {
    Q_OBJECT

    static QPointF onBalloon(test::Studio& studio) {
        return studio.editor.positionOf(studio.scene().holograms[0].position);
    }

    static void refocus(test::Studio& studio) {
        studio.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&studio.window));
    }

private slots:
    void initTestCase() { applyTheme({}); }

    void aPlotPansZoomsFitsAndExports() {
        const test::Scratch scratch;
        Plot plot({.series = {{.x = {0, 1}, .y = {0, 1}}}});
        plot.resize(500, 300);
        plot.show();
        QVERIFY(QTest::qWaitForWindowExposed(&plot));
        const QPoint fitted = plot.positionOf(0.25, 0.25);
        gesture::drag(plot, {250, 150}, {280, 150});
        QCOMPARE(plot.positionOf(0.25, 0.25), fitted + QPoint(30, 0));
        gesture::turnWheel(plot, {400, 50}, 2);
        QVERIFY(plot.positionOf(0.25, 0.25).y() > fitted.y());
        gesture::doubleClick(plot, {250, 150});
        QTRY_COMPARE(plot.positionOf(0.25, 0.25), fitted);
        for (const QString format : {"PDF", "SVG", "PNG", "CSV"}) {
            gesture::click(plot, {250, 150}, Qt::RightButton);
            QVERIFY(QApplication::activePopupWidget() != nullptr);
            gesture::answerFileDialog(scratch / "figure");
            QVERIFY(gesture::choose(format));
            QVERIFY(exists(scratch / ("figure." + format.toLower().toStdString())));
        }
    }

    void everyViewOffersItsExports() {
        test::Studio studio;
        const auto* view = studio.window.findChild<ImageView*>("userView1");
        QTRY_VERIFY(!view->image().isNull());
        for (const QWidget* widget : std::initializer_list<const QWidget*>{view, &studio.editor}) {
            gesture::click(*widget, {20, 40}, Qt::RightButton);
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QVERIFY(menu != nullptr);
            for (const char* kind : {"picture", "video"}) {
                QVERIFY2(std::ranges::any_of(menu->actions(),
                                             [&](const QAction* each) { return each->text().contains(kind); }),
                         kind);
            }
            menu->close();
        }
    }

    void theWindowsKeysWork() {
        test::Studio studio;
        for (const bool on : {true, false}) {
            gesture::press(studio.window, QKeySequence("Ctrl+T"));
            QCOMPARE(currentTheme().dark, !on);
        }
        std::set<const Workspace*> shown;
        for (const int number : {0, 2, 3, 4, 5, 6, 1}) {
            gesture::press(studio.window, QKeySequence(QString("Ctrl+%1").arg(number)));
            shown.insert(studio.window.currentWorkspace());
        }
        QCOMPARE(shown.size(), 7);
        gesture::press(studio.window, QKeySequence("Ctrl+Shift+C"));
        QVERIFY(QApplication::clipboard()->text().startsWith("sightline render"));
        for (const bool on : {true, false}) {
            gesture::press(studio.window, QKeySequence("F11"));
            QCOMPARE(currentTheme().presentation, on);
        }
    }

    void aRemoteStepsThroughALesson() {
        test::Studio studio;
        LessonBar& bar = studio.window.lessonBar();
        bar.start(lessons().front());
        const auto words = [&] {
            QString text;
            for (const QLabel* label : bar.findChildren<QLabel*>()) text += label->text();
            return text;
        };
        const QString first = words();
        gesture::press(studio.window, Qt::Key_PageDown);
        QTRY_VERIFY(words() != first);
        gesture::press(studio.window, Qt::Key_PageUp);
        QTRY_COMPARE(words(), first);
    }

    void selectsAndEditsByKeys() {
        test::Studio studio;
        const Document& document = studio.window.document();
        const auto press = [&](const char* keys) { gesture::press(studio.window, QKeySequence(keys)); };
        gesture::click(studio.editor, onBalloon(studio));
        gesture::click(studio.editor,
                       studio.editor.positionOf(studio.scene().objects[1].position + Eigen::Vector3d(0, 0.7, 0)),
                       Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(document.selection().size(), 2);
        const std::size_t holograms = studio.scene().holograms.size();
        for (const auto& [keys, more] : {std::pair("Ctrl+D", 1), {"Del", 0}, {"Ctrl+Z", 1}, {"Ctrl+Y", 0}}) {
            press(keys);
            QCOMPARE(studio.scene().holograms.size(), holograms + more);
        }
        press("Ctrl+A");
        QCOMPARE(document.selection().size(), holograms + studio.scene().objects.size() + studio.scene().users.size());
        press("Esc");
        QVERIFY(document.selection().empty());
        for (const auto& [keys, tool] :
             {std::pair("R", Handle::Kind::Turn), {"S", Handle::Kind::Scale}, {"G", Handle::Kind::Move}}) {
            press(keys);
            QVERIFY(studio.editor.options().tool == tool);
        }
        for (const char* keys : {"2", "3", "4", "1"}) {
            press(keys);
            QCOMPARE(studio.window.findChild<QComboBox*>("camera")->currentIndex(), keys[0] - '1');
        }
        gesture::click(studio.editor, onBalloon(studio));
        const double distance = studio.editor.orbit().distance;
        press("F");
        QVERIFY(studio.editor.orbit().distance < distance / 2);
    }

    void dragsSnapCancelAndNavigate() {
        test::Studio studio;
        gesture::drag(studio.editor, onBalloon(studio), onBalloon(studio) + QPointF(60, 0), Qt::LeftButton, [&] {
            QVERIFY(studio.scene() != crossingExample());
            gesture::press(studio.window, Qt::Key_Escape);
        });
        QVERIFY(studio.scene() == crossingExample());
        gesture::press(studio.window, Qt::Key_N);
        gesture::drag(studio.editor, onBalloon(studio), onBalloon(studio) + QPointF(67, 0));
        QVERIFY(studio.scene() != crossingExample());
        QCOMPARE_NEAR(std::remainder(studio.scene().holograms[0].position.x(), Manipulation::snapMetres), 0, 1e-9);

        const Orbit before = studio.editor.orbit();
        gesture::drag(studio.editor, {10, 10}, {60, 10});
        gesture::drag(studio.editor, {10, 10}, {60, 10}, Qt::MiddleButton);
        gesture::turnWheel(studio.editor, {10, 10}, 1);
        const Orbit after = studio.editor.orbit();
        QVERIFY(after.angles.yaw != before.angles.yaw && after.target != before.target &&
                after.distance < before.distance);
    }

    void movingThePlayheadAndThenAThingMakesAPath() {
        test::Studio studio;
        const Hologram before = studio.scene().holograms[0];
        QVERIFY(before.path.empty());
        const auto* slider = studio.workspace->findChild<Timeline*>()->findChild<QSlider*>();
        gesture::click(*slider, slider->rect().center());
        gesture::drag(studio.editor, onBalloon(studio), onBalloon(studio) + QPointF(60, 0));
        const Hologram& after = studio.scene().holograms[0];
        QCOMPARE(after.path.size(), 1);
        QCOMPARE(after.path[0].seconds, studio.workspace->live().time());
        QVERIFY(after.position == before.position && after.path[0].position != before.position);
    }

    void savingOverAnotherWindowsWorkAsksFirst() {
        const test::Scratch scratch;
        test::Studio studio;
        gesture::answerFileDialog(scratch / "p.json");
        gesture::press(studio.window, QKeySequence::Save);
        QVERIFY(readProject(scratch / "p.json") == studio.scene());
        Scene theirs = studio.scene();
        theirs.objects.pop_back();
        QTest::qWait(20);
        writeProject(scratch / "p.json", theirs);
        for (const auto& [answer, kept] : {std::pair("Cancel", theirs), {"Replace", studio.scene()}}) {
            refocus(studio);
            test::answerWith(answer);
            gesture::press(studio.window, QKeySequence::Save);
            QVERIFY2(readProject(scratch / "p.json") == kept, answer);
        }
    }
};

SIGHTLINE_TEST(GesturesTest)

}  // namespace sightline

#include "gestures_test.moc"
