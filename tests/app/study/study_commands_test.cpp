// QCOMPARE on a Json value weighs this type too.
#include <QFloat16>
#include <QLineEdit>

#include "app/studio/main_window.h"
#include "study/clips/frame_source.h"
#include "study/store/store.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"
#include "widgets/study/study_workspace.h"

namespace sightline::study {

class StudyCommandsTest : public QObject {
    Q_OBJECT

    static Json study(std::vector<std::string> words) {
        words.insert(words.begin(), "study");
        words.emplace_back("--json");
        return test::runSightline(words).json();
    }

private slots:
    void fromTemplateToReport() {
        const test::Scratch scratch;
        const std::string real = scratch / "real";
        const std::string made = scratch / "made";
        const Json created = study(
            {"new", real, "--template", "ar-policies", "--width", "96", "--height", "54", "--clip-seconds", "0.1"});
        QCOMPARE(created["trials"], 18);
        QCOMPARE(study({"render", real})["rendered"], 12);
        study({"design", real, "--out", scratch / "design.json"});
        QCOMPARE(study({"design", real, "--from", scratch / "design.json", "--repeats", "2"})["repeats"], 2);
        QCOMPARE(study({"show", real})["clips_to_render"], 0);

        study({"simulate", real, "--out", made, "--participants", "30", "--scores", "-2,0,0,2"});
        QCOMPARE(study({"analyse", real})["participants_analysed"], 0);
        const Json result = study({"analyse", made});
        QCOMPARE(result["simulated"], true);
        QCOMPARE_NEAR(result["scores"][3]["score"], 2, 0.5);
        QVERIFY(test::runSightline({"study", "analyse", made}).out.starts_with("These answers are simulated"));
        study({"export", made});
        for (const char* name : {"report.html", "answers.csv", "figure-scores.pdf", "figure-scale1-psnr.png"}) {
            QVERIFY2(std::filesystem::exists(resultsFolder(made) / name), name);
        }

        std::filesystem::copy(made, scratch / "copy");
        study({"withdraw", made, "syn0-0007"});
        QCOMPARE(std::distance(std::filesystem::directory_iterator(resultsFolder(made)), {}), 1);
        QCOMPARE(study({"merge", scratch / "copy", made})["merged"][0]["erased"], 1);

        const std::vector<std::vector<std::string>> refused = {
            {"study", "design", made, "--repeats", "3"},
            {"study", "design", real, "--out", std::filesystem::path(real) / "study.sqlite"},
            {"study", "new", real},
            {"study", "merge", real, made},
            {"study", "analyse", scratch / "nowhere"}};
        for (const auto& words : refused) QCOMPARE(test::runSightline(words).exitCode, 2);
    }

    void languagesPowerAndImports() {
        const test::Scratch scratch;
        const std::string folder = scratch / "a";
        study({"new", folder, "--template", "degradation", "--language", "de", "--ssq"});
        study({"wording", folder, "--out", scratch / "design.json"});
        const Json design = study({"design", folder, "--from", scratch / "design.json"});
        QVERIFY(design["wording"]["next"] == "Weiter" && design["blocks"][0]["name"] == "SSQ");
        QVERIFY(design["scales"][0]["labels"].get<std::string>().starts_with("Sehr störend"));
        QVERIFY(study({"power", folder, "--scores", "0,-1.5,-3", "--taste-spread", "0.1"})["needed_for_all"] == 7);
        writeFileAtomically(scratch / "a.csv", "who,condition,rating\n1,a,3\n2,a,4\n");
        study({"import", scratch / "a.csv", "--participant", "who", "--out", scratch / "b"});
        QVERIFY(study({"analyse", scratch / "b"})["ratings"][0]["mean"] == 3.5);
        QVERIFY(study({"export", scratch / "b"})["figures"] == 1);
    }

    void controlSSavesTheStudyAndNotTheScene() {
        const test::Scratch folder;
        createStudy(folder.path(), smallDesign());
        MainWindow window;
        auto* workspace = static_cast<StudyWorkspace*>(window.showWorkspace("study"));
        window.show();
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window) && workspace->openPath(folder.path()));
        QTRY_VERIFY(!workspace->folder().empty());
        auto* title = workspace->findChild<QLineEdit*>("title");
        QTRY_VERIFY(title->isVisible());
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, title->mapTo(&window, title->rect().center()));
        QTest::keyClick(window.windowHandle(), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(window.windowHandle(), 'x');
        QTest::keyClick(window.windowHandle(), Qt::Key_S, Qt::ControlModifier);
        QTRY_COMPARE(loadStudy(folder.path()).design.title, "x");
    }

    void arClipsFollowTheUserAndThePolicy() {
        Design design = templateNamed("ar-policies");
        design.width = 160;
        design.height = 160;
        Excerpt excerpt = design.excerpts.back();
        excerpt.startSeconds = 2;
        const auto picture = [&](const std::string& policy, int user) {
            Condition condition = design.conditions[0];
            condition.policy = policy;
            condition.user = user;
            return clipSources()(design, condition, excerpt, {})().picture;
        };
        const cv::Mat4b plain = picture("none", 1);
        QVERIFY(plain.size() == cv::Size(160, 160) && plain(0, 80) == cv::Vec4b(128, 128, 128, 255));
        QCOMPARE(cv::norm(plain, picture("none", 1)), 0.0);
        QVERIFY(cv::norm(plain, picture("none", 2)) > 0);
        QVERIFY(cv::norm(plain, picture("shipped", 1)) > 0);
        QVERIFY_REFUSED(picture("none", 99), "has only");
    }
};

SIGHTLINE_TEST(StudyCommandsTest)

}  // namespace sightline::study

#include "study_commands_test.moc"
