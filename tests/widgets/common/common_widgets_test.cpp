#include <QDoubleSpinBox>
#include <QSignalSpy>
#include <QXmlStreamReader>

#include "scene/geometry/primitives.h"
#include "tests/support/screenshot.h"
#include "tests/support/test.h"
#include "widgets/common/figure_export.h"
#include "widgets/common/job.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/settings_form.h"
#include "widgets/common/theme.h"
#include "widgets/viewport/viewport.h"

namespace sightline {
namespace {

Figure mixedFigure() {
    using Style = Series::Style;
    return {.title = "A <b> & c",
            .xLabel = "Steps",
            .yLabel = "Reward",
            .series = {{"=1+1", {0, 1, 2}, {1, 3, 2}, Style::Line, {0.5, 2, 1}, {1.5, 4, 3}},
                       {.name = "Points", .x = {1.5, 0.5}, .y = {1, 2}, .style = Style::Points, .labels = {"a", "b"}}},
            .guides = {{"Chance", 0.2}}};
}

}  // namespace

class CommonWidgetsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { applyTheme({}); }

    void aFormWritesWhatIsTypedWithEitherDecimalMark() {
        double height = 1.23456789;
        SettingsForm form({Setting("height", &height, "Height", "").in("m").between(0, 3)});
        form.show();
        auto* box = form.findChild<QDoubleSpinBox*>("height");
        QTest::keyClick(box, Qt::Key_Return);
        QCOMPARE(height, 1.23456789);
        for (const auto& [typed, value] : {std::pair{"1,5", 1.5}, {"2.25", 2.25}, {"7", 3.0}}) {
            box->selectAll();
            QTest::keyClicks(box, typed);
            QTest::keyClick(box, Qt::Key_Return);
            QCOMPARE(height, value);
        }
    }

    void aJobRunsOnlyTheNewestRequestAndDropsCancelledResults() {
        Job job;
        std::vector<int> results;
        const auto keep = [&](int value) { results.push_back(value); };
        for (const int value : {1, 2, 3}) job.startNext([value](const Progress&) { return value; }, keep);
        QTRY_VERIFY(!job.isRunning());
        job.start([](const Progress&) { return 4; }, keep);
        job.start([](const Progress&) { return 5; }, keep);
        QTRY_VERIFY(!job.isRunning());
        QCOMPARE(results, (std::vector{1, 3, 5}));

        QSignalSpy failed(&job, &Job::failed);
        job.start([](const Progress&) { throw std::runtime_error("no"); }, [] { QFAIL("done after a failure"); });
        QTRY_COMPARE(failed.size(), 1);
    }

    void aFigureExportsWithItsTextAsText() {
        const Figure figure = mixedFigure();
        QVERIFY(encodeFigure(figure, ".csv").starts_with("series,Steps,Reward,low,high,label\n'=1+1,0,1,0.5,1.5,\n"));
        QVERIFY(encodeFigure(figure, ".pdf").starts_with("%PDF"));
        QCOMPARE(QImage::fromData(QByteArray::fromStdString(encodeFigure(figure, ".png"))).size(), QSize(1440, 880));
        QXmlStreamReader svg(QByteArray::fromStdString(encodeFigure(figure, ".svg")));
        QStringList texts;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::Characters) texts << svg.text().toString();
        }
        QVERIFY(!svg.hasError());
        QCOMPARE(texts.count("A <b> & c"), 2);
    }

    void aClickFindsThePointUnderIt() {
        auto* plot = new Plot(mixedFigure());
        auto* bars = new Plot({.title = "Bars",
                               .series = {{"A", {0, 1}, {1, 2}, Series::Style::Bars, {0.8, 1.5}, {1.2, 2.2}},
                                          {"B", {0, 1}, {2, 1}, Series::Style::Bars}},
                               .categories = {"first", "second"},
                               .sideways = true});
        auto* map =
            new Plot({.title = "Map", .heatMap = HeatMap{{"a", "b"}, {"x", "y", "z"}, {1, 2, 3, 4, 5, 6}, "Count"}});
        const std::unique_ptr<QWidget> window(row({card({}, plot), card({}, bars), card({}, map)}));
        window->show();
        QVERIFY(QTest::qWaitForWindowExposed(window.get()));
        QSignalSpy clicks(plot, &Plot::pointClicked);
        const QPoint at = plot->positionOf(0.5, 2);
        QTest::mouseClick(plot->childAt(at), Qt::LeftButton, {}, at + QPoint(3, 2));
        QCOMPARE(clicks.value(0), (QVariantList{1, 1}));
        test::keepScreenshot(*window, "plots");
    }

    void theViewportDrawsModelsWhereItSaysTheyAre() {
        Mesh mesh = unitBox();
        mesh.material.glow = 1;
        const auto box = std::make_shared<const Model>(Model{{mesh}});
        const Eigen::Vector3d far(1000, 0, -5000);
        Viewport viewport;
        viewport.resize(400, 300);
        viewport.setOrbit({.target = far});
        for (const Eigen::Vector3d& offset : {Eigen::Vector3d(2, 1, 0), Eigen::Vector3d(-3, -1, 1)}) {
            viewport.setDrawing({{{box, Eigen::Affine3d(Eigen::Translation3d(far + offset)), {1, 0, 0}}}, {}, {}});
            for (const QImage& drawn : {viewport.grab().toImage(), viewport.picture(1)}) {
                const auto colorAt = [&](const Eigen::Vector3d& point) {
                    return drawn.pixelColor((viewport.positionOf(point) * drawn.devicePixelRatio()).toPoint());
                };
                QCOMPARE(colorAt(far + offset), QColor(Qt::red));
                QCOMPARE(colorAt(far - offset), QColor(0xdce8f2));
            }
        }
    }
};

SIGHTLINE_TEST(CommonWidgetsTest)

}  // namespace sightline

#include "common_widgets_test.moc"
