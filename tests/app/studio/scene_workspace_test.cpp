#include <QComboBox>
#include <QDoubleSpinBox>
#include <QMimeData>

#include "core/pictures/image_file.h"
#include "scene/project/examples.h"
#include "scene/project/project_file.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/support/pointer.h"
#include "tests/support/test.h"
#include "widgets/common/image_view.h"

namespace sightline {
namespace {

using test::warningStripes;

void typeInto(QWidget& window, const QString& key, const QString& text) {
    auto* field = window.findChild<QWidget*>("inspector")->findChild<QDoubleSpinBox*>(key);
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

}  // namespace

class SceneWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme({}); }

    void theTableAndViewsFollowADragAndItUndoesAsOne() {
        test::Studio studio;
        const auto* passerBy = studio.window.findChild<ImageView*>("userView2");
        QVERIFY(studio.cover(0, 1) > 0.9);
        QCOMPARE(studio.cover(0, 0), 0.0);
        QTRY_VERIFY(!passerBy->image().isNull() && warningStripes(passerBy->image()) > 100);
        const Eigen::Vector3d start = studio.scene().holograms[0].position;
        const QPoint grip = studio.editor.positionOf(start).toPoint();
        const QImage drawn = studio.editor.grab().toImage();
        const QColor balloon = drawn.pixelColor(grip * drawn.devicePixelRatio());
        QVERIFY(balloon.red() > 190 && balloon.green() < 130);

        QTest::mousePress(&studio.editor, Qt::LeftButton, {}, grip);
        test::keepScreenshot(studio.window, "scene");
        for (const double east : {0.3, 0.75})
            test::dragTo(studio.editor, studio.editor.positionOf(start + Eigen::Vector3d(east, 0, 0)));
        QCOMPARE(studio.cover(0, 1), 0.0);
        QCOMPARE(warningStripes(passerBy->image()), 0);
        QTest::mouseRelease(&studio.editor, Qt::LeftButton);
        QCOMPARE_NEAR(studio.scene().holograms[0].position.x(), start.x() + 0.75, 0.06);
        QVERIFY(studio.window.isWindowModified());

        QTest::keyClick(&studio.window, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(studio.scene() == crossingExample());
        QVERIFY(studio.cover(0, 1) > 0.9);
    }

    void orbitsPansAndZoomsWithoutEditing() {
        test::Studio studio;
        const Orbit before = studio.editor.orbit();
        test::drag(studio.editor, {10, 10}, {110, 10});
        QCOMPARE_NEAR(studio.editor.orbit().angles.yaw, before.angles.yaw - 35, 1e-6);
        const QPointF centre = studio.editor.positionOf(before.target);
        test::drag(studio.editor, {10, 10}, {50, 30}, Qt::MiddleButton);
        QCOMPARE((studio.editor.positionOf(before.target) - centre).toPoint(), QPoint(40, 20));
        QWheelEvent wheel({10, 10}, {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&studio.editor, &wheel);
        QVERIFY(studio.editor.orbit().distance < before.distance);
        QVERIFY(!studio.window.isWindowModified());
    }

    void theInspectorAndGizmoEditTheSelection() {
        test::Studio studio;
        const Eigen::Vector3d start = studio.scene().holograms[0].position;
        QTest::mouseClick(&studio.editor, Qt::LeftButton, {}, studio.editor.positionOf(start).toPoint());
        const double opaque = studio.cover(0, 1);
        typeInto(studio.window, "opacity", "0,5");
        QCOMPARE_NEAR(studio.cover(0, 1), opaque / 2, 1e-3);
        auto* owner = studio.window.findChild<QComboBox*>("owner");
        QTest::keyClick(owner, Qt::Key_Down);
        QCOMPARE(studio.scene().holograms[0].owner, studio.scene().users[1].id);

        const QPointF up = studio.editor.gizmo().gripOf({Handle::Kind::Move, 1}).value();
        test::drag(studio.editor, up, up - QPointF(0, 40));
        const Eigen::Vector3d moved = studio.scene().holograms[0].position - start;
        QVERIFY(moved.y() > 0.5 && moved.x() == 0 && moved.z() == 0);

        QTest::mouseClick(
            &studio.editor, Qt::LeftButton, Qt::ControlModifier,
            studio.editor.positionOf(studio.scene().objects[1].position + Eigen::Vector3d(0, 0.7, 0)).toPoint());
        typeInto(studio.window, "scale", "2");
        QCOMPARE(studio.scene().holograms[0].scale, 2.0);
        QCOMPARE(studio.scene().objects[1].scale, 2.0);
        studio.editor.setFocus();
        QTest::keyClick(&studio.editor, Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(studio.scene().objects.back().name, std::string("Car 2"));
        QTest::keyClick(&studio.editor, Qt::Key_Delete);
        QCOMPARE(studio.scene().objects.size() + studio.scene().holograms.size(), std::size_t{5});
    }

    void thePaletteAddsWhereItIsDroppedAndPathsPlay() {
        test::Studio studio;
        QMimeData data;
        data.setData(SceneEditor::paletteMimeType, "pedestrian");
        const QPointF spot = studio.editor.positionOf({3, 0, 2});
        QDragEnterEvent enter(spot.toPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(spot, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&studio.editor, &enter);
        QApplication::sendEvent(&studio.editor, &drop);
        QVERIFY(studio.scene().objects.back().position.isApprox(Eigen::Vector3d(3, 0, 2)));
        QTRY_VERIFY(studio.window.findChild<QDoubleSpinBox*>("x")->isVisible());
        QVERIFY(test::click(studio.window, "Add waypoint"));
        typeInto(studio.window, "x", "7");
        QCOMPARE(studio.workspace->live().time(), 2.0);
        QVERIFY(poseAt(studio.scene().objects.back(), 1).position.isApprox(Eigen::Vector3d(5, 0, 1)));
        QVERIFY(test::click(studio.window, "Play"));
        QTRY_VERIFY(studio.workspace->live().time() > 2.1);
        QVERIFY(test::click(studio.window, "Play"));

        QVERIFY(test::click(studio.window, "User"));
        QVERIFY(studio.window.findChild<ImageView*>("userView3") != nullptr);
        QVERIFY(studio.cover(4, 2) >= 0);
    }

    void anEmptySceneAndDeletingEverythingAreFine() {
        test::Studio studio;
        QTest::keyClick(&studio.editor, Qt::Key_4);
        QCOMPARE(studio.editor.options().drawing.viewer, studio.scene().users[0].id);
        QTest::keyClick(&studio.editor, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(&studio.editor, Qt::Key_Delete);
        QVERIFY(studio.scene() == Scene());
        QVERIFY(std::isnan(studio.cover(0, 0)));
        QTest::keyClick(&studio.editor, Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(studio.cover(0, 1) > 0.9);
    }

    void theCopiedCommandRendersTheSameView() {
        const test::Scratch scratch;
        test::Studio studio;
        studio.window.document().remove({studio.scene().objects[1].id});
        QVERIFY_REFUSED((void)studio.workspace->command(), "Save the project first");
        studio.window.document().save(scratch / "scene.json");
        QTest::keyClick(&studio.editor, Qt::Key_5);
        QCOMPARE(studio.workspace->command(),
                 "sightline render " + (scratch / "scene.json").string() + " --out view.png --user 2");
        const Json result =
            test::runSightline({"render", scratch / "scene.json", "--out", scratch / "v.png", "--user", "2", "--json"})
                .json();
        QCOMPARE(result["frames"].get<int>(), 1);
        QVERIFY(warningStripes(toQImage(readColorImage(scratch / "v.png"))) > 1000);
        const Json rows = test::runSightline({"occlusion", scratch / "scene.json", "--json"}).json()["in_sight"];
        const auto hidden = std::ranges::find_if(rows, [](const Json& row) { return row["hidden_by"] == "Balloon"; });
        QVERIFY(hidden != rows.end());
        QCOMPARE_NEAR((*hidden)["cover"].get<double>(), studio.cover(0, 1), 1e-9);
    }
};

SIGHTLINE_TEST(SceneWorkspaceTest)

}  // namespace sightline

#include "scene_workspace_test.moc"
