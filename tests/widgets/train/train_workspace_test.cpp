#include "widgets/train/train_workspace.h"

#include <QComboBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QTabWidget>
#include <QTableWidget>

#include "core/files/files.h"
#include "learning/training/run_folder.h"
#include "scene/project/document.h"
#include "scene/visibility/occlusion.h"
#include "tests/support/screenshot.h"
#include "tests/support/test.h"
#include "tests/support/typing.h"
#include "widgets/common/plot.h"
#include "widgets/common/timeline.h"
#include "widgets/train/compare_page.h"
#include "widgets/train/results_page.h"
#include "widgets/train/user_view_row.h"

namespace sightline {
namespace {

constexpr int trainingWaitMs = 120'000;

struct TrainWindow {
    TrainWindow() {
        workspace.resize(1200, 660);
        workspace.show();
        type("runs_folder", QString::fromStdString(scratch.path()));
    }

    void type(const QString& key, const QString& text) { test::typeInto(workspace, key, text); }
    [[nodiscard]] const std::vector<Series>& curves(const QString& plot) const {
        return workspace.findChild<Plot*>(plot)->figure().series;
    }
    [[nodiscard]] double stepsPlotted() const {
        return curves("Reward per step").empty() ? 0 : curves("Reward per step")[0].x.back();
    }
    [[nodiscard]] bool idle() const { return workspace.unsavedWork().isEmpty(); }

    test::Scratch scratch;
    Document document;
    TrainWorkspace workspace{document};
};

double worstCoverOf(const Scene& scene) {
    double worst = 0;
    for (const ViewOcclusion& view : measureOcclusion(scene)) {
        for (const ObjectCover& object : view.objects) worst = std::max(worst, object.cover);
    }
    return worst;
}

}  // namespace

class TrainWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void trainsPausesStopsResumesAndApplies() {
        TrainWindow window;
        window.type("steps", "200000");
        window.type("devices", "4");
        QVERIFY(window.workspace.command().starts_with("sightline train --steps 200000 --devices 4"));
        QVERIFY(test::click(window.workspace, "Start"));
        QTRY_VERIFY_WITH_TIMEOUT(window.stepsPlotted() > 0, trainingWaitMs);

        QVERIFY(test::click(window.workspace, "Pause"));
        QTest::qWait(1500);
        const double paused = window.stepsPlotted();
        QTest::qWait(600);
        QCOMPARE(window.stepsPlotted(), paused);
        QVERIFY(test::click(window.workspace, "Stop"));
        QTRY_VERIFY_WITH_TIMEOUT(window.idle(), trainingWaitMs);
        QVERIFY(exists(window.scratch / "run-1" / policyFileName));

        QVERIFY(test::click(window.workspace, "Resume"));
        QTRY_VERIFY_WITH_TIMEOUT(window.idle() && window.stepsPlotted() >= 50, trainingWaitMs);
        QVERIFY(!test::click(window.workspace, "Resume"));
        const Series& reward = window.curves("Reward per step")[0];
        QVERIFY(reward.y.back() > reward.y.front() + 5);
        QCOMPARE(window.curves("Reward on each device").size(), 4);
        QCOMPARE(window.curves("Reward terms").size(), 5);
        test::keepScreenshot(window.workspace, "train");

        QCOMPARE(window.workspace.findChild<QComboBox*>("applied_policy")->currentText(), "run-1");
        QVERIFY(worstCoverOf(window.document.scene()) > 0.5);
        QVERIFY(test::click(window.workspace, "Apply to scene"));
        QTRY_VERIFY_WITH_TIMEOUT(window.document.isModified(), trainingWaitMs);
        QCOMPARE_NEAR(worstCoverOf(window.document.scene()), 0, 0.01);
        for (const ViewOcclusion& view : measureOcclusion(window.document.scene(), Measure::Holograms)) {
            QVERIFY(view.holograms[0].seenArea > 0.01);
        }
    }

    void bandsSeedsAndOverlaysOpenedRuns() {
        TrainWindow window;
        window.type("steps", "16000");
        window.type("devices", "2");
        test::typeInto(*window.workspace.findChild<QWidget*>("train_settings"), "seeds", "2");
        QCOMPARE(
            window.workspace.command(),
            "for seed in $(seq 1 2); do sightline train --steps 16000 --devices 2 --seed $seed --out run-$seed; done");
        window.workspace.findChild<QAbstractButton*>("open_scene")->click();
        QVERIFY(test::click(window.workspace, "Start"));
        QTRY_VERIFY_WITH_TIMEOUT(window.idle() && window.stepsPlotted() > 0 && !window.curves("Entropy")[0].low.empty(),
                                 trainingWaitMs);
        const Series band = window.curves("Reward per step")[0];
        QVERIFY(band.low[0] < band.y[0] && band.y[0] < band.high[0]);
        QCOMPARE(readRunSettings(window.scratch / "run-2").scenarios,
                 std::vector<std::string>{window.scratch / "run-1/scene.json"});

        TrainSettings other;
        other.steps = 2000;
        other.federation.topology = Topology::Alone;
        train(other, {window.scratch / "other", ExistingRun::Refuse, {}, {}});
        QVERIFY(!window.workspace.openPath(window.scratch.path()));
        QVERIFY(window.workspace.openPath(window.scratch / "other"));
        QTRY_COMPARE_WITH_TIMEOUT(window.curves("Reward per step").size(), 2, trainingWaitMs);
        window.workspace.findChild<QListWidget*>("runs")->item(2)->setCheckState(Qt::Unchecked);
        QTRY_COMPARE_WITH_TIMEOUT(window.curves("Reward per step").size(), 1, trainingWaitMs);
    }

    void tabulatesPoliciesAndShowsTheWorstMoment() {
        TrainWindow window;
        auto* page = window.workspace.findChild<ResultsPage*>();
        auto* tabs = window.workspace.findChild<QTabWidget*>();
        tabs->setCurrentWidget(page);
        test::typeInto(*page, "episodes", "1");
        QCOMPARE(window.workspace.command(), "sightline compare-policies --episodes 1 --no-guard");
        QVERIFY(test::click(*page, "Measure"));
        auto* table = page->findChild<QTableWidget*>("results");
        QTRY_COMPARE_WITH_TIMEOUT(table->columnCount(), 4, trainingWaitMs);
        QVERIFY(window.workspace.unsavedWork().contains("not been exported"));
        QVERIFY(table->item(0, 3)->text().contains('['));
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualItemRect(table->item(0, 0)).center());
        test::keepScreenshot(window.workspace, "train-results");

        auto* moments = page->findChild<QListWidget*>("worst_moments");
        const double percent = moments->item(1)->text().section('%', 0, 0).toDouble();
        QTest::mouseClick(moments->viewport(), Qt::LeftButton, {}, moments->visualItemRect(moments->item(1)).center());
        const UserViewRow* side = tabs->currentWidget()->findChildren<UserViewRow*>().at(1);
        QTRY_VERIFY_WITH_TIMEOUT(!side->pictures().empty() && std::abs(100 * side->pictures()[0].cover - percent) < 0.1,
                                 trainingWaitMs);
    }

    void runsComeBackUnderTheirNamesUntilDeleted() {
        TrainWindow first;
        first.type("steps", "2000");
        QVERIFY(test::click(first.workspace, "Start"));
        QTRY_VERIFY_WITH_TIMEOUT(first.idle() && first.stepsPlotted() > 0, trainingWaitMs);
        QTimer::singleShot(0, [&] {
            auto* dialog = first.workspace.findChild<QInputDialog*>();
            QTest::keyClicks(dialog->findChild<QLineEdit*>(), "careful");
            dialog->accept();
        });
        QVERIFY(test::click(first.workspace, "Rename…"));
        QCOMPARE(readRunName(first.scratch / "run-1"), "careful");

        TrainWindow second;
        second.type("runs_folder", QString::fromStdString(first.scratch.path()));
        auto* list = second.workspace.findChild<QListWidget*>("runs");
        QTRY_COMPARE_WITH_TIMEOUT(list->findItems("careful", Qt::MatchStartsWith).size(), 1, trainingWaitMs);
        list->setCurrentItem(list->findItems("careful", Qt::MatchStartsWith).front());
        QTimer::singleShot(0, [&] { second.workspace.findChild<QMessageBox*>()->button(QMessageBox::Yes)->click(); });
        QVERIFY(test::click(second.workspace, "Delete…"));
        QVERIFY(!exists(first.scratch / "run-1"));
        QCOMPARE(second.workspace.findChild<QComboBox*>("applied_policy")->findText("careful"), -1);
    }

    void comparesTwoPoliciesOnOneEpisode() {
        TrainWindow window;
        auto* page = window.workspace.findChild<ComparePage*>();
        window.workspace.findChild<QTabWidget*>()->setCurrentWidget(page);
        const QList<UserViewRow*> sides = page->findChildren<UserViewRow*>();
        QTRY_VERIFY_WITH_TIMEOUT(!sides[1]->pictures().empty(), trainingWaitMs);
        const QImage first = sides[1]->pictures()[0].image;
        page->findChild<Timeline*>()->setTime(4);
        QTRY_VERIFY_WITH_TIMEOUT(sides[1]->pictures()[0].image != first, trainingWaitMs);
        QVERIFY(sides[0]->pictures()[0].cover > 0.05);
        QVERIFY(sides[1]->pictures()[0].cover < 0.01);
        QCOMPARE(window.workspace.command(),
                 "sightline evaluate --policy none,shipped --scenario community-art --no-guard");
        test::keepScreenshot(window.workspace, "train-compare");
    }
};

SIGHTLINE_TEST(TrainWorkspaceTest)

}  // namespace sightline

#include "train_workspace_test.moc"
