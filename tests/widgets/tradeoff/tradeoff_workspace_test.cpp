#include "widgets/tradeoff/tradeoff_workspace.h"

#include <QSignalSpy>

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
    }
};

SIGHTLINE_TEST(TradeoffWorkspaceTest)
#include "tradeoff_workspace_test.moc"
