#include <QComboBox>
#include <QMenuBar>

#include "core/process/own_methods.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/support/gestures.h"
#include "tests/support/test.h"
#include "tests/support/typing.h"
#include "widgets/methods/methods_dialog.h"

namespace sightline {

class OwnMethodsTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;
    test::Scratch scratch_;
    const std::string raw_ = scratch_ / "raw";
    /// Lifts the head, the third column, by the strength in decimetres.
    const std::string lift_ = "awk -F, -v OFS=, 'NR > 1 { $3 += {strength} / 10 } 1'";

    static Json run(Words words) {
        words.emplace_back("--json");
        return test::runSightline(words).json();
    }

    [[nodiscard]] std::string complaintOf(const std::string& program) const {
        const test::CommandResult result = test::runSightline(
            {"disturb", raw_ + "/Synthetic1_0.csv", "--mechanism", "program:" + program, "--out", scratch_ / "x.csv"});
        return result.exitCode == 2 && !exists(scratch_ / "x.csv") ? result.err : "";
    }

private slots:
    void initTestCase() {
        applyTheme({});
        run({"synthesize", "--out", raw_, "--people", "3", "--sessions", "2", "--seconds", "14"});
    }

    void cleanup() {
        for (const OwnMethod& method : ownMethods()) removeOwnMethod(method.name);
    }

    void aProgramAndItsOutputAreFullDefences() {
        run({"method", "add", "lift", "--program", lift_});
        const std::string lifted = scratch_ / "lifted";
        QCOMPARE_NEAR(
            run({"disturb", raw_, "--mechanism", "lift", "--strength", "2", "--out", lifted})["head_offset_m"], 0.2,
            1e-4);
        run({"method", "add", "done", "--released", lifted});
        const Words small = {"--size", "64x36", "--frames", "2"};
        Words replay = {"replay", raw_ + "/Synthetic2_1.csv", "--mechanism", "done"};
        Words sweep = {"sweep", raw_, "--mechanisms", "lift,done", "--worlds", "office", "--recordings-per-world", "1"};
        for (Words* words : {&replay, &sweep}) words->insert(words->end(), small.begin(), small.end());
        QCOMPARE_NEAR(run(replay)["head_offset_m"], 0.2, 1e-4);
        const Json points = run(sweep)["points"];
        QCOMPARE_NEAR(points.at(0)["head_offset_m"], 0.1, 1e-4);
        QCOMPARE_NEAR(points.at(1)["head_offset_m"], 0.2, 1e-4);
        QVERIFY(run({"audit", raw_, "--mechanism", "lift", "--quick", "--seeds", "1"})["released"]["strongest"] > 0.6);
        QCOMPARE(run({"method", "list"})["methods"].size(), 2);
    }

    void aProgramThatFailsIsNamedWithTheCause() {
        qputenv("SIGHTLINE_PLUGIN_TIMEOUT", "2");
        for (const auto& [program, cause] : std::map<std::string, std::string>{
                 {"echo broken >&2; exit 3", "exit code 3: broken"},
                 {"kill -SEGV $$", "crashed"},
                 {"sleep 60", "wrote nothing for 2 s"},
                 {"yes", "far more"},
                 {"head -n 5", "gave 4 rows"},
                 {"awk -F, -v OFS=, 'NR == 9 { $2 = \"nan\" } 1'", "NaN for the head pose in row 8"}}) {
            QVERIFY2(complaintOf(program).find(cause) != std::string::npos, cause.c_str());
        }
        qunsetenv("SIGHTLINE_PLUGIN_TIMEOUT");
    }

    void aStudyRunsNoProgramThatItMerelyNames() {
        const std::string program = "touch " + (scratch_ / "ran").string() + "; cat";
        Json design = Json::parse(
            R"({"format": "sightline-study-design", "version": 1, "consent": "Yes?", "width": 64, "height": 36, "clip_seconds": 0.04,
            "conditions": [{"name": "A", "view": "original"}, {"name": "B", "view": "disturbed"}], "excerpts": [{"name": "Office"}]})");
        design["conditions"][1]["mechanism"] = "program:" + program;
        writeJsonFile(scratch_ / "design.json", design);
        run({"study", "new", scratch_ / "study", "--from", scratch_ / "design.json"});
        QVERIFY(test::runSightline({"study", "render", scratch_ / "study"}).err.find("not allowed") !=
                std::string::npos);
        QVERIFY(!exists(scratch_ / "ran"));
        run({"method", "add", "trusted", "--program", program});
        run({"study", "render", scratch_ / "study"});
        QVERIFY(exists(scratch_ / "ran"));
    }

    void anExportedPolicyPlaysAsItsRunDoes() {
        run({"export-policy", "--out", scratch_ / "policy.onnx"});
        run({"method", "add", "mine", "--policy", scratch_ / "policy.onnx"});
        const Json both = run({"evaluate", "--policy", "shipped,mine", "--episodes", "4", "--no-guard"})["policies"];
        QCOMPARE_NEAR(both[1]["displacement_deg"], both[0]["displacement_deg"], 0.05);
        QVERIFY(
            test::runSightline({"method", "add", "rules", "--policy", scratch_ / "policy.onnx"}).err.find("built in") !=
            std::string::npos);
    }

    void theStudioAddsAMethodAndAsksBeforeItRunsAnother() {
        const std::filesystem::path mark = scratch_ / "asked";
        addOwnMethod({"earlier", OwnMethod::Kind::Program, "touch " + mark.string() + "; cat"});
        test::Studio studio;
        const Workspace* replay = studio.window.showWorkspace("replay");
        const QMenuBar* bar = studio.window.menuBar();
        gesture::click(*bar, bar->actionGeometry(bar->actions().front()).center());
        QVERIFY(gesture::choose("own methods"));
        auto* dialog = studio.window.findChild<MethodsDialog*>();
        QVERIFY(QTest::qWaitForWindowExposed(dialog));
        test::typeInto(*dialog, "name", "lift");
        test::typeInto(*dialog, "program", QString::fromStdString(lift_));
        QVERIFY(test::click(*dialog, "Add"));
        auto* mechanisms = replay->findChild<QComboBox*>("mechanism");
        QTRY_VERIFY(mechanisms->findText("lift") >= 0);
        test::keepScreenshot(*dialog, "own-methods");
        QVERIFY(test::click(*dialog, "Close"));

        mechanisms->setCurrentIndex(mechanisms->findText("earlier"));
        QTRY_VERIFY_WITH_TIMEOUT(qobject_cast<QMessageBox*>(QApplication::activeModalWidget()) != nullptr, 60'000);
        QVERIFY(!exists(mark));
        QVERIFY(test::click(*QApplication::activeModalWidget(), "Run it"));
        QTRY_VERIFY_WITH_TIMEOUT(exists(mark), 60'000);
    }
};

SIGHTLINE_TEST(OwnMethodsTest)

}  // namespace sightline

#include "own_methods_test.moc"
