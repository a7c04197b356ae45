#include "widgets/privacy/privacy_workspace.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTableWidget>

#include "privacy/recording/synthetic_walker.h"
#include "tests/support/screenshot.h"
#include "tests/support/test.h"
#include "widgets/common/image_view.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/settings_form.h"
#include "widgets/common/theme.h"
#include "widgets/privacy/mapping_dialog.h"
#include "widgets/privacy/outcomes_view.h"
#include "widgets/privacy/release_dialog.h"
#include "widgets/privacy/walk_recorder.h"

namespace sightline {
namespace {

constexpr int patienceMs = 120'000;

const Figure& figureNamed(const QWidget& within, const char* name) {
    return within.findChild<Plot*>(name)->figure();
}

QString labelText(const QWidget& within, const char* name) {
    return within.findChild<QLabel*>(name)->text();
}

void chooseItem(const QWidget& within, const char* name, const QString& text) {
    auto* box = within.findChild<QComboBox*>(name);
    box->setCurrentIndex(box->findText(text));
}

/// A walk as a German lab might save it: milliseconds, centimetres and Unity's Euler angles.
std::string germanLabTable(const Trajectory& walk) {
    std::string text = "Pilot 2\nZeit;Kopf X;Kopf Y;Kopf Z;Yaw;Pitch;Roll\n";
    for (const Sample& sample : walk.samples) {
        const Eigen::Vector3d place = 100 * sample.poses[Head]->position;
        const Angles angles = toAngles(sample.poses[Head]->orientation);
        text += fmt::format("{:.0f};{:.2f};{:.2f};{:.2f};{:.2f};{:.2f};{:.2f}\n", 1000 * sample.time, place.x(),
                            place.y(), -place.z(), -angles.yaw, -angles.pitch, angles.roll);
    }
    std::ranges::replace(text, '.', ',');
    return text;
}

}  // namespace

class PrivacyWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        QStandardPaths::setTestModeEnabled(true);
        applyTheme({});
    }

    void opensOnAnAuditedExample() {
        const test::Scratch scratch;
        PrivacyWorkspace workspace;
        workspace.resize(1200, 680);
        workspace.show();
        const Figure& rates = figureNamed(workspace, "rates");
        QTRY_COMPARE_WITH_TIMEOUT(rates.categories, (std::vector<std::string>{"none", "ar", "mask"}), patienceMs);
        QVERIFY(labelText(workspace, "dataset").startsWith("Synthetic"));
        const std::vector<double> named = rates.series[0].y;
        QVERIFY(named[1] > 3 * rates.guides[0].y && named[2] < named[1]);
        QCOMPARE(figureNamed(workspace, "every attacker").series[0].y.front(), named[2]);
        QCOMPARE(figureNamed(workspace, "details").heatMap->values.size(), 144);
        const Figure& traces = figureNamed(workspace, "signals");
        QTRY_COMPARE(traces.series.size(), 2);
        QVERIFY(traces.series[0].y != traces.series[1].y);
        chooseItem(workspace, "outcome", "none");
        QCOMPARE(dynamic_cast<StatTile*>(workspace.findChild<QWidget*>("Recognised"))->value(),
                 QString::number(100 * named[0], 'f', 0) + "%");
        QCOMPARE(workspace.unsavedWork(), "");

        chooseItem(workspace, "mechanism", "gaussian");
        QVERIFY(QTest::qWaitFor([&] { return test::click(workspace, "Audit"); }, patienceMs));
        QTRY_COMPARE_WITH_TIMEOUT(rates.categories.back(), "gaussian", patienceMs);
        QVERIFY(workspace.command().ends_with("sightline release synthetic --out released/ --mechanism gaussian"));
        QTRY_VERIFY(workspace.unsavedWork().contains("exported"));
        workspace.findChild<OutcomesView*>()->exportTo(scratch / "audit");
        QCOMPARE(workspace.unsavedWork(), "");
        QVERIFY(readFile(scratch / "audit/attackers.tex", megabyte).find("gaussian") != std::string::npos);
    }

    void auditsUnderNewNamesAtOnceAndWhileItReleases() {
        const test::Scratch scratch;
        writeDataset(scratch / "raw", syntheticPopulation(5, 3, 12));
        PrivacyWorkspace workspace;
        workspace.show();
        QVERIFY(workspace.openPath(scratch / "raw"));
        QTRY_VERIFY_WITH_TIMEOUT(labelText(workspace, "dataset").startsWith("raw: 15 recordings of 5 people"),
                                 patienceMs);
        QVERIFY(test::click(workspace, "Release…"));
        auto* dialog = workspace.findChild<ReleaseDialog*>();
        QVERIFY(dialog->findChild<SettingsForm*>()->enter("out", scratch / "out"));
        QVERIFY(dialog->findChild<SettingsForm*>()->enter("audit", "false"));
        QSignalSpy released(&workspace, &Workspace::statusMessage);
        QVERIFY(test::click(*dialog, "Release"));
        for (SettingsForm* form : workspace.findChildren<SettingsForm*>()) {
            form->enter("names", "{person}_{scene}");
            form->enter("quick", "true");
        }
        QVERIFY(QTest::qWaitFor([&] { return test::click(workspace, "Audit"); }, patienceMs));
        QTRY_COMPARE_WITH_TIMEOUT(figureNamed(workspace, "rates").categories.size(), 2, patienceMs);
        QCOMPARE(figureNamed(workspace, "details").heatMap->rows.size(), 3);
        QTRY_COMPARE_WITH_TIMEOUT(released.size(), 1, patienceMs);
        QCOMPARE(RecordingFolder(scratch / "out").sources().size(), 15);
    }

    void mapsAnUnknownTableAndReleasesIt() {
        const test::Scratch scratch;
        const Trajectory walk = syntheticWalk(20);
        writeFileAtomically(scratch / "pilot.csv", germanLabTable(walk));
        PrivacyWorkspace workspace;
        workspace.show();
        QVERIFY(workspace.openPath(scratch / "pilot.csv"));
        MappingDialog* dialog = nullptr;
        QTRY_VERIFY_WITH_TIMEOUT((dialog = workspace.findChild<MappingDialog*>()) != nullptr, patienceMs);
        QVERIFY(!test::click(*dialog, "Open"));
        chooseItem(*dialog, "time", "Zeit");
        QVERIFY(labelText(*dialog, "problem").contains("time's unit"));
        chooseItem(*dialog, "time_unit", "ms");
        QVERIFY(labelText(*dialog, "problem").contains("length unit"));
        chooseItem(*dialog, "length_unit", "cm");
        QCOMPARE(labelText(*dialog, "problem"), "");
        QCOMPARE_NEAR(dialog->findChild<QTableWidget*>("poses")->item(0, 2)->text().chopped(2).toDouble(),
                      walk.samples[0].poses[Head]->position.y(), 0.01);
        test::keepScreenshot(*dialog, "column-mapping");
        QVERIFY(test::click(*dialog, "Open"));
        QTRY_VERIFY(labelText(workspace, "dataset").startsWith("pilot: 1001 poses over 20 s"));
        QVERIFY(workspace.command().find("--mapping") != std::string::npos);

        // The preview's seed must not reach a release.
        QSignalSpy released(&workspace, &Workspace::statusMessage);
        for (const char* folder : {"first", "second"}) {
            workspace.releaseTo(scratch / folder);
            QVERIFY(released.wait(patienceMs));
        }
        const std::string first = readFile(scratch / "first/pilot.csv", megabyte);
        QVERIFY(first.starts_with("Zeit;Kopf X;Kopf Y;Kopf Z;Yaw;Pitch;Roll\n0,000;"));
        QVERIFY(first != readFile(scratch / "second/pilot.csv", megabyte));
    }

    void recordsAWalkFromKeysAndMouse() {
        const test::Scratch scratch;
        WalkRecorder recorder;
        recorder.show();
        auto* view = recorder.findChild<ImageView*>();
        QTRY_VERIFY_WITH_TIMEOUT(!view->image().isNull(), patienceMs);
        const QImage start = view->image();
        const auto head = [&] {
            return recorder.recorded().samples.empty() ? Pose() : *recorder.recorded().samples.back().poses[Head];
        };
        QVERIFY(test::click(recorder, "Record"));
        QTest::keyPress(view, Qt::Key_W);
        QTRY_VERIFY(head().position.z() < -0.3);
        QTest::keyRelease(view, Qt::Key_W);
        QTest::mousePress(view, Qt::LeftButton, {}, {100, 100});
        QTest::mouseMove(view, {300, 100});
        QTest::mouseRelease(view, Qt::LeftButton, {}, {300, 100});
        QTRY_VERIFY(toAngles(head().orientation).yaw < -29);
        QTRY_VERIFY(view->image() != start);
        test::keepScreenshot(recorder, "walk-recorder");

        recorder.saveAs(scratch / "walk.csv");
        const Trajectory saved = readRecording(scratch / "walk.csv").trajectory;
        QCOMPARE(saved.samples.size(), recorder.recorded().samples.size());
        QCOMPARE_NEAR(summarize(saved).rateHz, 50, 0.01);
        QCOMPARE_NEAR(saved.samples.back().poses[Head]->position.z(), head().position.z(), 1e-6);
    }
};

SIGHTLINE_TEST(PrivacyWorkspaceTest)

}  // namespace sightline

#include "privacy_workspace_test.moc"
