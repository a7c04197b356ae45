#include "widgets/tradeoff/tradeoff_workspace.h"

#include <QComboBox>
#include <QProcess>
#include <QSignalSpy>

#include "core/files/json.h"
#include "tests/privacy/sweep/tiny_sweep.h"
#include "tests/support/test.h"
#include "widgets/common/plot.h"

using namespace sightline;

class TradeoffWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void clickingAPointAsksForItsReplay() {
        TradeoffWorkspace workspace(test::tinySweep());
        workspace.resize(1200, 680);
        workspace.show();
        QTRY_COMPARE_WITH_TIMEOUT(workspace.result().rows.size(), 2U, 60'000);
        Plot& plot = *workspace.findChild<Plot*>("tradeoff");
        QVERIFY(plot.figure().title.find("synthetic") != std::string::npos);
        QCOMPARE(plot.figure().series.back().name, "best frontier");

        std::optional<ReplaySettings> asked;
        connect(&workspace, &TradeoffWorkspace::replayRequested, this,
                [&](const ReplaySettings& settings) { asked = settings; });
        const QSignalSpy shown(&workspace, &Workspace::showWorkspace);
        const SweepRow& row = workspace.result().rows[1];
        const QPoint point = plot.positionOf(row.compensated.psnr, row.reidentification.value);
        QTest::mouseClick(plot.childAt(point), Qt::LeftButton, {}, point);
        QVERIFY(asked);
        QCOMPARE(asked->disturb.mechanism, "gaussian");
        QCOMPARE(asked->disturb.sigma, 0.3);
        QCOMPARE(shown.at(0).at(0).toString(), "replay");
        QCOMPARE(plot.figure().series[0].labels, (std::vector<std::string>{"0.02", "0.3"}));
        QTest::keyClicks(workspace.findChild<QComboBox*>("measure"), "Reach");
        QCOMPARE(plot.figure().series[0].x.at(1), 100 * *row.hands.reach);
    }

    void aSweepOfTheFirstReleaseOpens() {
        const test::Scratch work;
        const std::filesystem::path archive = test::sourceFolder() / "tests/app/stored/version-1.tar.xz";
        QCOMPARE(QProcess::execute("tar", {"-xf", archive.c_str(), "-C", work.path().c_str()}), 0);
        TradeoffWorkspace workspace(test::tinySweep());
        workspace.resize(1200, 680);
        workspace.show();
        QVERIFY(workspace.openPath(work / "sweep"));
        QTest::qWait(300);
        const SweepRow row = workspace.result().rows.at(0);
        const JsonNode stored = JsonNode::read(work / "sweep/sweep.json");
        QCOMPARE(workspace.result().rows.size(), stored["rows"].json().size());
        QCOMPARE(row.compensated.psnr, stored["rows"].items(100)[0]["compensated_psnr"].number());
        Plot& plot = *workspace.findChild<Plot*>("tradeoff");
        QVERIFY(plot.figure().yLabel.starts_with("Seconds"));

        writeFileAtomically(work.path() / row.recording, "");
        ReplaySettings asked;
        connect(&workspace, &TradeoffWorkspace::replayRequested, this,
                [&](const ReplaySettings& settings) { asked = settings; });
        const QPoint point = plot.positionOf(row.compensated.psnr, row.reidentification.value);
        QTest::mouseClick(plot.childAt(point), Qt::LeftButton, {}, point);
        QCOMPARE(asked.size, "64x36");
        QVERIFY(exists(asked.recording));
    }
};

SIGHTLINE_TEST(TradeoffWorkspaceTest)
#include "tradeoff_workspace_test.moc"
