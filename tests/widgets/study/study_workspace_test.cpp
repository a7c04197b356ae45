#include "widgets/study/study_workspace.h"

#include <QApplication>
#include <QDoubleSpinBox>

#include "study/analysis/simulation.h"
#include "tests/study/small_study.h"
#include "tests/support/screenshot.h"
#include "tests/support/test.h"

namespace sightline::study {

class StudyWorkspaceTest : public QObject {
    Q_OBJECT

    static void present(StudyWorkspace& workspace) {
        workspace.resize(1200, 660);
        workspace.show();
        QVERIFY(QTest::qWaitForWindowExposed(&workspace));
    }

    /// Waits until the button can be clicked.
    static bool clickSoon(const QWidget& within, const QString& text) {
        bool clicked = false;
        return QTest::qWaitFor([&] { return clicked = clicked || test::click(within, text); }, 20'000);
    }

    static void showTab(StudyWorkspace& workspace, int index) {
        for (QTabWidget* tabs : workspace.findChildren<QTabWidget*>()) {
            if (tabs->tabText(0) == "Design") tabs->setCurrentIndex(index);
        }
    }

    static QString tile(const QWidget& within, const QString& name) {
        return static_cast<StatTile*>(within.findChild<QFrame*>(name))->value();
    }

private slots:
    void opensOnTheTemplateAndSavesEveryEdit() {
        const test::Scratch scratch;
        StudyWorkspace workspace([](const Design& design, const Condition&, const Excerpt&, const Progress&) {
            return [size = cv::Size(design.width, design.height)] { return ClipFrame{cv::Mat4b::zeros(size), {}}; };
        });
        present(workspace);
        QCOMPARE(tile(workspace, "Trials"), "24");
        QTRY_COMPARE(workspace.findChild<ImageView*>()->image().size(), QSize(960, 540));
        QVERIFY(workspace.unsavedWork().isEmpty());

        auto* outline = workspace.findChild<DesignOutline*>();
        outline->select(DesignOutline::Conditions, 2);
        QVERIFY(test::click(workspace, "Add"));
        QCOMPARE(tile(workspace, "Trials"), "48");
        QVERIFY(!workspace.unsavedWork().isEmpty());
        workspace.saveAs(scratch / "study");
        QTRY_COMPARE(workspace.folder(), scratch / "study");

        outline->select(DesignOutline::Conditions, 3);
        workspace.findChild<QComboBox*>("source")->setCurrentText("ar");
        QTRY_VERIFY(workspace.findChild<QComboBox*>("policy") != nullptr);
        workspace.findChild<QComboBox*>("policy")->setCurrentIndex(2);
        outline->select(DesignOutline::Conditions, 0);
        QVERIFY(test::click(workspace, "Remove"));
        QVERIFY(test::click(workspace, "Undo"));
        QVERIFY(test::click(workspace, "Down"));
        QTRY_VERIFY(workspace.unsavedWork().isEmpty());
        const Design saved = loadStudy(scratch / "study").design;
        QCOMPARE(saved.conditions.size(), 4U);
        QCOMPARE(saved.conditions[1].name, "Original");
        QCOMPARE(saved.conditions[3].policy, "force");
    }

    void aSessionHidesTheStudioAndFreezesTheDesign() {
        const test::Scratch folder;
        createStudy(folder.path(), smallDesign());
        StudyWorkspace workspace(
            [](const Design& design, Condition condition, const Excerpt& excerpt, const Progress&) {
                if (condition.video.empty()) condition.video = "0";
                return flatSource(design, condition, excerpt, {});
            });
        present(workspace);
        QVERIFY(!workspace.openPath(folder / "nothing"));
        QVERIFY(workspace.openPath(folder / "study.sqlite"));
        QTRY_COMPARE(tile(workspace, "Trials"), "12");
        showTab(workspace, 1);
        QVERIFY(!test::click(workspace, "New participant…"));
        QVERIFY(clickSoon(workspace, "Render clips"));
        workspace.findChild<QLineEdit*>("exit_code")->setText("42");
        QVERIFY(clickSoon(workspace, "New participant…"));
        QVERIFY(clickSoon(workspace, "Start"));
        QTRY_VERIFY(!workspace.isVisible());

        const QWidgetList windows = QApplication::topLevelWidgets();
        QCOMPARE(std::ranges::count_if(windows, &QWidget::isVisible), 1);
        QWidget* session = *std::ranges::find_if(windows, &QWidget::isVisible);
        QVERIFY(session->isFullScreen());
        for (const char* text : {"I agree to take part", "Start", "← Left", "Pause (Esc)", "Stop here"}) {
            QVERIFY2(clickSoon(*session, text), text);
        }
        QTest::keyClicks(session->focusWidget(), "42\r");
        QVERIFY(workspace.isVisible());
        QTRY_VERIFY(workspace.findChild<DesignPage*>()->isFrozen());
        QVERIFY(!workspace.findChild<QDoubleSpinBox*>("repeats")->isEnabled());

        workspace.findChild<QTableView*>("roster")->selectRow(0);
        QVERIFY(clickSoon(workspace, "Withdraw…"));
        QVERIFY(clickSoon(workspace, "Erase"));
        QTRY_VERIFY(!workspace.findChild<DesignPage*>()->isFrozen());
        QVERIFY(loadStudy(folder.path()).participants.empty());
    }

    void showsAndExportsResultsAndMarksSimulatedOnes() {
        const test::Scratch scratch;
        makeStudy(scratch / "empty", smallDesign());
        createStudy(scratch / "full", simulate(loadStudy(scratch / "empty"), {20, {1.5, 0, -1.5}}));
        StudyWorkspace workspace(flatSource);
        showTab(workspace, 2);
        present(workspace);
        const auto* banner = workspace.findChild<QLabel*>("simulated");
        QTRY_VERIFY(workspace.findChild<QLabel*>("remarks")->text().contains("no answers"));
        QVERIFY(!banner->isVisible());
        QVERIFY(test::click(workspace, "Try it with simulated answers"));
        QTRY_VERIFY(banner->isVisible());
        QVERIFY(!test::click(workspace, "Export"));

        workspace.openPath(scratch / "full");
        QTRY_VERIFY(workspace.findChild<QLabel*>("remarks")->text().contains("240 trials from 20"));
        QVERIFY(banner->isVisible());
        const Figure& figure = workspace.findChild<Plot*>()->figure();
        QVERIFY(figure.title.starts_with("SIMULATED"));
        QCOMPARE_NEAR(figure.series.at(0).y.at(0), 1.5, 0.5);
        QCOMPARE(workspace.findChild<QTableView*>("participants")->model()->rowCount(), 20);
        QVERIFY(test::click(workspace, "Export"));
        QTRY_VERIFY_WITH_TIMEOUT(workspace.unsavedWork().isEmpty(), 60'000);
        QCOMPARE(QByteArray::fromStdString(readFile(scratch / "full/results/report.html", megabyte)).count("<img"), 9);
        QVERIFY(workspace.command().starts_with("sightline study export"));
    }
};

SIGHTLINE_TEST(StudyWorkspaceTest)

}  // namespace sightline::study

#include "study_workspace_test.moc"
