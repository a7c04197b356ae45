#include <QDir>
#include <QProcess>
#include <QStandardPaths>

#include "scene/project/examples.h"
#include "scene/project/project_file.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

QStringList autosaves() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sightline/autosave");
    return folder.entryList({"*.json"});
}

}  // namespace

class NothingLostTest : public QObject {
    Q_OBJECT

private slots:
    void editAndWaitToBeKilled() {
        if (qEnvironmentVariableIsEmpty("VICTIM_DATA_HOME")) QSKIP("runs only as the next test's child process");
        qputenv("XDG_DATA_HOME", qgetenv("VICTIM_DATA_HOME"));
        test::Studio studio;
        QVERIFY(test::click(studio.window, "Arrow"));
        QTest::qWait(60'000);
    }

    void aKilledStudioIsRecoveredAndALiveOneIsLeftAlone() {
        QProcess victim;
        victim.setEnvironment(QProcess::systemEnvironment()
                              << "VICTIM_DATA_HOME=" + qEnvironmentVariable("XDG_DATA_HOME"));
        victim.start(QCoreApplication::applicationFilePath(), {"nothing_lost_test", "editAndWaitToBeKilled"});
        QTRY_COMPARE_WITH_TIMEOUT(autosaves().size(), 1, 40'000);
        {
            MainWindow window;
            window.autosave().offerRecovery();
            QVERIFY(window.document().scene() == crossingExample());
            victim.kill();
            QVERIFY(victim.waitForFinished());

            test::answerWith("Later");
            window.autosave().offerRecovery();
            test::answerWith("Recover");
            window.autosave().offerRecovery();
            QCOMPARE(window.document().scene().holograms.back().shape, HologramShape::Arrow);
            QVERIFY(window.isWindowModified());
            QCOMPARE(autosaves().size(), 1);
        }
        QVERIFY(autosaves().empty());
    }

    void closingAsksAboutUnsavedWork() {
        const test::Scratch scratch;
        test::Studio studio;
        studio.window.document().save(scratch / "scene.json");
        QVERIFY(test::click(studio.window, "Sign"));
        test::answerWith("Cancel");
        QVERIFY(!studio.window.close());
        test::answerWith("Save");
        QVERIFY(studio.window.close());
        QCOMPARE(readProject(scratch / "scene.json").objects.size(), std::size_t{5});
        QCOMPARE(ProjectSession::recentFiles().value(0).toStdString(), (scratch / "scene.json").string());
    }

    void aFaultyProjectLeavesTheOpenOneAsItIs() {
        const test::Scratch scratch;
        writeFileAtomically(scratch / "bad.json", R"({"format": "sightline-project", "version": 1, "users": 3})");
        writeProject(scratch / "good.json", crowdedScene(1, 2, 3, 4));
        test::Studio studio;
        studio.window.openPath(scratch / "bad.json");
        QTRY_VERIFY(studio.window.findChild<QMessageBox*>() != nullptr);
        QVERIFY(studio.window.findChild<QMessageBox*>()->text().contains("bad.json: users: expected a list"));
        QVERIFY(studio.scene() == crossingExample());
        studio.window.openPath(scratch / "good.json");
        QTRY_VERIFY(studio.scene() == crowdedScene(1, 2, 3, 4));
    }

    void withNoDisplayItSaysSo() {
        const test::CommandResult result = test::runSightline({});
        QCOMPARE(result.exitCode, 2);
        QVERIFY(result.err.find("no display") != std::string::npos);
        QCOMPARE(test::runSightline({"trian"}).exitCode, 2);
    }
};

SIGHTLINE_TEST(NothingLostTest)

}  // namespace sightline

#include "nothing_lost_test.moc"
