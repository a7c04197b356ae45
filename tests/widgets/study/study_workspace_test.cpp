#include "widgets/study/study_workspace.h"

#include <QApplication>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QProcess>

#include "core/video/video_writer.h"
#include "study/analysis/simulation.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"
#include "tests/widgets/study/visitor.h"
#include "widgets/study/participant/open_sessions.h"

namespace sightline::study {

class StudyWorkspaceTest : public QObject {
    Q_OBJECT

    static FrameSource blackSource(const Design& design, const Condition&, const Excerpt&, const Progress&) {
        return [size = cv::Size(design.width, design.height)] { return ClipFrame{cv::Mat4b::zeros(size), {}}; };
    }

    static void present(StudyWorkspace& workspace) {
        workspace.resize(1200, 660);
        workspace.show();
        QVERIFY(QTest::qWaitForWindowExposed(&workspace));
    }

    static void showTab(StudyWorkspace& workspace, const QString& name) {
        for (const QTabBar* tabs : workspace.findChildren<QTabBar*>()) {
            for (int i = 0; i < tabs->count() && tabs->tabText(0) == "Design"; ++i) {
                if (tabs->tabText(i) != name) continue;
                QTRY_VERIFY(tabs->isEnabled());
                QTest::mouseClick(workspace.windowHandle(), Qt::LeftButton, {},
                                  tabs->mapTo(&workspace, tabs->tabRect(i).center()));
            }
        }
    }

    static void clickRow(const QAbstractItemView& view, const QModelIndex& index) {
        QTest::mouseClick(view.window()->windowHandle(), Qt::LeftButton, {},
                          view.viewport()->mapTo(view.window(), view.visualRect(index).center()));
    }

    static void selectPart(StudyWorkspace& workspace, int section, int item = -1) {
        auto* outline = workspace.findChild<DesignOutline*>();
        const QModelIndex part = outline->model()->index(section, 0);
        const QModelIndex index = item < 0 ? part : outline->model()->index(item, 0, part);
        outline->scrollTo(index);
        clickRow(*outline, index);
        QApplication::processEvents();
    }

    /// Leaves the field unconfirmed, unless `text` ends in a return.
    static void typeOver(const QWidget& within, const QString& key, const QString& text) {
        QWidget* field = within.findChild<QWidget*>(key);
        field->window()->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(field->window()));
        clickAt(*field, 0.3);
        QTest::keyClick(field->window()->windowHandle(), Qt::Key_A, Qt::ControlModifier);
        typeOn(*field, text);
    }

    /// Types `path` into the file dialog that comes up.
    void answerFileDialog(const std::filesystem::path& path) {
        auto* timer = new QTimer(this);
        timer->callOnTimeout([timer, path] {
            auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
            if (dialog == nullptr) return;
            timer->stop();
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(path));
            QTest::keyClick(dialog->windowHandle(), Qt::Key_Return);
        });
        timer->start(100);
    }

    static void chooseNew(StudyWorkspace& workspace, const QString& start) {
        QMenu* menu = static_cast<QPushButton*>(buttonIn(workspace, "New"))->menu();
        // The click returns only once the menu has closed.
        QTimer::singleShot(200, menu, [menu, start] {
            for (QAction* action : menu->actions()) {
                if (action->text().startsWith(start))
                    QTest::mouseClick(menu->windowHandle(), Qt::LeftButton, {}, menu->actionGeometry(action).center());
            }
        });
        QVERIFY(clickSoon(workspace, "New"));
        QTRY_VERIFY(!menu->isVisible());
    }

    static QString tile(const QWidget& within, const QString& name) {
        return static_cast<StatTile*>(within.findChild<QFrame*>(name))->value();
    }

private slots:
    void opensOnTheTemplateAndSavesEveryEdit() {
        const test::Scratch scratch;
        StudyWorkspace workspace(blackSource);
        present(workspace);
        QCOMPARE(tile(workspace, "Trials"), "24");
        QTRY_COMPARE(workspace.findChild<ImageView*>()->image().size(), QSize(960, 540));
        QVERIFY(workspace.unsavedWork().isEmpty());

        selectPart(workspace, DesignOutline::Conditions, 2);
        QVERIFY(clickSoon(workspace, "Add"));
        QCOMPARE(tile(workspace, "Trials"), "48");
        QVERIFY(!workspace.unsavedWork().isEmpty());
        answerFileDialog(scratch / "study");
        QVERIFY(workspace.save());
        QTRY_COMPARE(workspace.folder(), scratch / "study");

        selectPart(workspace, DesignOutline::Conditions, 3);
        workspace.findChild<QComboBox*>("source")->setCurrentText("ar");
        QTRY_VERIFY(workspace.findChild<QComboBox*>("policy") != nullptr);
        workspace.findChild<QComboBox*>("policy")->setCurrentIndex(2);
        selectPart(workspace, DesignOutline::Conditions, 0);
        QVERIFY(clickSoon(workspace, "Remove"));
        QVERIFY(clickSoon(workspace, "Undo"));
        QVERIFY(clickSoon(workspace, "Down"));
        QTRY_VERIFY(workspace.unsavedWork().isEmpty());
        const Design saved = loadStudy(scratch / "study").design;
        QCOMPARE(saved.conditions.size(), 4U);
        QCOMPARE(saved.conditions[1].name, "Original");
        QCOMPARE(saved.conditions[3].policy, "force");

        selectPart(workspace, DesignOutline::Procedure);
        typeOver(workspace, "language", "de\r");
        QTRY_VERIFY(workspace.findChild<QLineEdit*>("title")->text().startsWith("Ansichten"));
        selectPart(workspace, DesignOutline::Blocks);
        QVERIFY(clickSoon(workspace, "Add"));
        selectPart(workspace, DesignOutline::Wording);
        typeOver(workspace, "agree", "Ja");
        QVERIFY(workspace.save());
        QTRY_VERIFY(workspace.unsavedWork().isEmpty());
        const Design german = loadStudy(scratch / "study").design;
        QVERIFY(german.wording == (std::map<std::string, std::string>{{"agree", "Ja"}}));
        QVERIFY(german.blocks.at(0).items.starts_with("Allgemeines"));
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
        showTab(workspace, "Run");
        QVERIFY(!buttonIn(workspace, "New participant…"));
        QVERIFY(clickSoon(workspace, "Render clips"));
        workspace.findChild<QLineEdit*>("exit_code")->setText("42");
        QVERIFY(clickSoon(workspace, "New participant…"));
        QVERIFY(workspace.findChild<QMessageBox*>()->text().contains("freezes the design"));
        QVERIFY(clickSoon(workspace, "Start"));
        QTRY_VERIFY(!workspace.isVisible());

        const QWidgetList windows = QApplication::topLevelWidgets();
        QCOMPARE(std::ranges::count_if(windows, &QWidget::isVisible), 1);
        QWidget* session = *std::ranges::find_if(windows, &QWidget::isVisible);
        QVERIFY(session->isFullScreen());
        for (const char* text : {"I agree to take part", "Start", "Pause (Esc)", "Stop here"}) {
            QTRY_VERIFY(buttonIn(*session, text));
            QTest::qWait(PressGuard::usualMs + 100);
            QVERIFY2(clickSoon(*session, text), text);
        }
        QTest::qWait(PressGuard::usualMs + 100);
        typeOn(*session, "42\r");
        QVERIFY(workspace.isVisible());
        QTRY_VERIFY(workspace.findChild<DesignPage*>()->isFrozen());
        QVERIFY(!workspace.findChild<QDoubleSpinBox*>("repeats")->isEnabled());

        const auto* roster = workspace.findChild<QTableView*>("roster");
        clickRow(*roster, roster->model()->index(0, 0));
        QVERIFY(clickSoon(workspace, "Withdraw…"));
        QVERIFY(clickSoon(workspace, "Erase"));
        QTRY_VERIFY(!workspace.findChild<DesignPage*>()->isFrozen());
        QVERIFY(loadStudy(folder.path()).participants.empty());
    }

    void plansOffersAnInterruptedStudyAndResumesIt() {
        const test::Scratch scratch;
        makeStudy(scratch / "a", smallDesign());
        takePart(scratch / "a", 12);
        std::filesystem::copy(scratch / "a", scratch / "copy");
        takePart(scratch / "copy", 12);
        takePart(scratch / "a", 4);
        QProcess dead;
        dead.start("true", QStringList());
        noteSessionOpen(scratch / "a");
        QVERIFY(interruptedStudy().empty());
        noteSessionOpen(scratch / "a", dead.processId());
        QVERIFY(dead.waitForFinished());

        StudyWorkspace workspace(flatSource);
        present(workspace);
        QVERIFY(clickSoon(workspace, "Open it"));
        for (const auto& [button, page] : {std::pair{"Resume…", "Welcome back"}, {"Preview", "I agree"}}) {
            QVERIFY(clickSoon(workspace, button));
            if (QString(button) != "Preview") QVERIFY(clickSoon(workspace, "Start"));
            QTRY_VERIFY(!workspace.isVisible());
            const QWidgetList windows = QApplication::topLevelWidgets();
            QWidget* session = *std::ranges::find_if(windows, &QWidget::isVisible);
            QString texts;
            for (const QWidget* each : session->findChildren<QWidget*>()) texts += each->property("text").toString();
            QVERIFY(texts.contains(page));
            emit qobject_cast<ParticipantWindow*>(session)->closed();
            QTRY_VERIFY(std::ranges::count_if(QApplication::topLevelWidgets(), &QWidget::isVisible) == 1);
        }
        answerFileDialog(scratch / "copy");
        QVERIFY(clickSoon(workspace, "Merge a copy…"));
        QTRY_COMPARE(workspace.findChild<QTableView*>("roster")->model()->rowCount(), 3);

        showTab(workspace, "Plan");
        typeOver(*workspace.findChild<PlanPage*>(), "scores", "4,0,-4\r");
        QTRY_COMPARE_WITH_TIMEOUT(tile(workspace, "Participants needed"), "7", 30'000);
        QVERIFY(workspace.command().ends_with("--scores 4,0,-4"));
    }

    void startsFromVideosAndFromImportedAnswers() {
        const test::Scratch scratch;
        StudyWorkspace workspace(blackSource);
        present(workspace);
        const auto video = createVideo(scratch / "videos/reference/park.y4m", {64, 36}, 10);
        for (int frame = 0; frame < 10; ++frame) video->add(cv::Mat3b::zeros(36, 64));
        video->finish();
        answerFileDialog(scratch / "videos");
        chooseNew(workspace, "My own videos");
        QTRY_COMPARE_WITH_TIMEOUT(tile(workspace, "Clips"), "1", 20'000);

        writeFileAtomically(scratch / "answers.csv", "participant,condition,rating\n1,a,3\n2,a,4\n");
        answerFileDialog(scratch / "answers.csv");
        chooseNew(workspace, "Answers from");
        QVERIFY(clickSoon(workspace, "Import"));
        QTRY_VERIFY(workspace.findChild<QLabel*>("remarks")->text().contains("2 trials from 2"));
        QCOMPARE(workspace.folder(), scratch / "answers-study");
    }

    void showsAndExportsResultsAndMarksSimulatedOnes() {
        const test::Scratch scratch;
        makeStudy(scratch / "empty", smallDesign());
        createStudy(scratch / "full", simulate(loadStudy(scratch / "empty"), {20, {1.5, 0, -1.5}}));
        StudyWorkspace workspace(flatSource);
        present(workspace);
        showTab(workspace, "Analyse");
        const auto* banner = workspace.findChild<QLabel*>("simulated");
        QTRY_VERIFY(workspace.findChild<QLabel*>("remarks")->text().contains("no answers"));
        QVERIFY(!banner->isVisible());
        QVERIFY(clickSoon(workspace, "Try it with simulated answers"));
        QTRY_VERIFY(banner->isVisible());
        QVERIFY(!buttonIn(workspace, "Export"));

        workspace.openPath(scratch / "full");
        QTRY_VERIFY(workspace.findChild<QLabel*>("remarks")->text().contains("240 trials from 20"));
        QVERIFY(banner->isVisible());
        const Figure& figure = workspace.findChild<ResultsPage*>()->findChild<Plot*>()->figure();
        QVERIFY(figure.title.starts_with("SIMULATED"));
        QCOMPARE_NEAR(figure.series.at(0).y.at(0), 1.5, 0.5);
        QCOMPARE(workspace.findChild<QTableView*>("participants")->model()->rowCount(), 20);
        QVERIFY(clickSoon(workspace, "Export"));
        QTRY_VERIFY_WITH_TIMEOUT(workspace.unsavedWork().isEmpty(), 60'000);
        QCOMPARE(QByteArray::fromStdString(readFile(scratch / "full/results/report.html", megabyte)).count("<img"), 9);
        QVERIFY(workspace.command().starts_with("sightline study export"));
    }
};

SIGHTLINE_TEST(StudyWorkspaceTest)

}  // namespace sightline::study

#include "study_workspace_test.moc"
