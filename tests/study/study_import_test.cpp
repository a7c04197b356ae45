#include "study/analysis/simulation.h"
#include "study/import/answer_import.h"
#include "study/report/export.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"

namespace sightline::study {

class StudyImportTest : public QObject {
    Q_OBJECT

    static Study imported(const std::vector<std::string>& tables, ImportSettings settings = {}) {
        const test::Scratch scratch;
        for (const std::string& table : tables) {
            writeFileAtomically(settings.files.emplace_back(scratch / fmt::format("p{}.csv", settings.files.size())),
                                table);
        }
        createStudy(scratch / "study", importAnswers(settings).study);
        return loadStudy(scratch / "study");
    }

    static Json resultsOf(const Study& study) { return resultsToJson(study, analyse(study)); }

private slots:
    void psychoPyFilesBecomeARatingStudy() {
        const std::string header =
            "\xef\xbb\xbf"
            "condition,content,trials.thisN,slider.response,slider.rt,participant,\n";
        ImportSettings settings;
        settings.reference = "none";
        const Study study = imported({header + ",,,,,anna,\nlow,park,0,2.5,1.2,anna,\nnone,park,1,4.5,0.9,anna,\n",
                                      header + "none,park,0,4,1,ben,\nlow,park,1,1,2,ben,\nlow,road,2,None,,ben,\n"},
                                     settings);
        const Json rows = resultsOf(study)["ratings"];
        QVERIFY(rows[0]["condition"] == "none" && rows[0]["mean"] == 4.25 && rows[3]["mean"] == 2.5);
        QVERIFY(study.design.instructions.find("lack of an answer: 1") != std::string::npos);
    }

    void jsPsychChoicesBecomeAPairStudy() {
        const std::string table =
            "\"rt\",\"stimulus\",\"response\",\"trial_type\",\"time_elapsed\",\"subject_id\",\"left\",\"right\"\r\n"
            "\"9\",\"<p class=\"\"a\"\">Hello,\r\nyou</p>\",\" \",\"html\",\"1\",\"s1\",\"\",\"\"\r\n"
            "\"9\",\"\",\"0\",\"button\",\"2\",\"s1\",\"A\",\"B\"\r\n"
            "\"9\",\"\",\"arrowright\",\"keys\",\"3\",\"s1\",\"B\",\"A\"\r\n"
            "\"9\",\"\",\"null\",\"keys\",\"4\",\"s1\",\"B\",\"A\"\r\n"
            "\"9\",\"\",\"B\",\"keys\",\"5\",\"s2\",\"A\",\"B\"\r\n";
        QVERIFY_REFUSED(imported({table}), "--chosen");
        ImportSettings settings;
        settings.chosen = "better";
        const Json row = resultsOf(imported({table}, settings))["comparisons"][0];
        QVERIFY(row["a"] == "A" && row["trials_for_a"] == 2 && row["trials_for_b"] == 1);
    }

    void untidyTablesGiveTheSameOrNameTheCause() {
        const Study study = imported(
            {"My study;;\n\nSubject ID;Condition;Rating\n1;a;-1,5\n;;\n2;a;0,5\nSubject ID;Condition;Rating\n"});
        QVERIFY(resultsOf(study)["ratings"][0]["mean"] == -0.5);
        QVERIFY_REFUSED(imported({"participant,condition,rating\n1,a,3\n2,a,good\n"}), "line 3, column rating");
        QVERIFY_REFUSED(imported({"participant,condition,rating\n1,a,3,5\n"}), "has 4 cells");
        QVERIFY_REFUSED(imported({"who,condition,rating\n1,a,3\n"}), "--participant");
        QVERIFY_REFUSED(imported({"participant,condition,rating\n1,\"a,3\n"}), "never closed");
    }

    void ourOwnExportReadsBackAndCanBeWithdrawnFrom() {
        const test::Scratch scratch;
        Study study;
        study.design = smallDesign();
        study.design.practiceTrials = 2;
        study.clips.resize(study.design.clipCount());
        study = simulate(study, {9, {1, 0, -1}});
        study.participants[0].code = "oliver01";
        exportResults(study, analyse(study), {}, scratch / "out");
        ImportSettings settings;
        settings.files = {scratch / "out/answers.csv"};
        settings.chosen = "worse";
        createStudy(scratch / "again", importAnswers(settings).study);
        QVERIFY(loadStudy(scratch / "again").simulated);
        const Json before = resultsOf(study)["scores"];
        const Json after = resultsOf(loadStudy(scratch / "again"))["scores"];
        QCOMPARE(after.size(), 3U);
        for (const Json& row : after)
            QCOMPARE_NEAR(row["low"], before[row["condition"].get<std::string>().back() - '0']["low"], 1e-9);
        withdraw(scratch / "again", "oliver01");
        QCOMPARE(loadStudy(scratch / "again").participants.size(), 8U);
        QVERIFY_REFUSED(requireReady(scratch / "again"), "imported");
    }
};

SIGHTLINE_TEST(StudyImportTest)

}  // namespace sightline::study

#include "study_import_test.moc"
