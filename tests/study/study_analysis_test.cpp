#include <set>

#include "study/analysis/simulation.h"
#include "study/report/export.h"
#include "study/report/figures.h"
#include "study/report/narrative.h"
#include "tests/study/simulated_study.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"

namespace sightline::study {

class StudyAnalysisTest : public QObject {
    Q_OBJECT

    static bool remarks(const Study& study, const std::string& fragment) {
        return resultsToText(study, analyse(study)).find(fragment) != std::string::npos;
    }

    /// See tests/benchmarks/study/compare_statistics.py for the layout.
    static Study studyOf(const Json& peer) {
        Design design = smallDesign(peer["conditions"], peer["excerpts"]);
        design.method = peer["method"] == "pairs" ? Method::Pairs : Method::Ratings;
        design.hiddenReference = true;
        Study study = simulated(design, {.participants = static_cast<int>(peer["answers"].size()), .scores = {}});
        for (std::size_t i = 0; i < study.participants.size(); ++i) {
            study.participants[i].answers.clear();
            for (const QString& word : QString::fromStdString(peer["answers"][i]).split(' ')) {
                const auto digit = [&](int place) { return word[place].digitValue(); };
                study.participants[i].answers.push_back(
                    {{digit(0), digit(1), digit(2)}, static_cast<Side>(digit(3)), {1.0 * digit(4), 1.0 * digit(5)}});
            }
        }
        for (std::size_t i = 0; i < study.clips.size(); ++i) study.clips[i].psnr = peer["psnr"][i];
        return study;
    }

private slots:
    void closedForms() {
        QCOMPARE_NEAR(signTest(8, 0), 2.0 / 256, 1e-14);
        QCOMPARE_NEAR(signTest(2, 8), 2.0 * (1 + 10 + 45) / 1024, 1e-14);
        QCOMPARE(signTest(0, 0), 1.0);
        QCOMPARE_NEAR(exactShare(8, 8).low, std::pow(0.025, 1.0 / 8), 1e-12);
        QCOMPARE_NEAR(studentInterval(0, 1, 2).high, std::tan(0.475 * std::numbers::pi), 1e-9);
        QCOMPARE_NEAR(studentInterval(0, 1, 100'000).high, 1.95999, 1e-4);
        QCOMPARE(holmAdjusted({0.5, 0.03125, 0.25, 0.3125}), (std::vector{0.75, 0.125, 0.75, 0.75}));
        const BradleyTerry fit = fitBradleyTerry({Wins{{0, 30}, {10, 0}}});
        QCOMPARE_NEAR(fit.scores[0].value, std::log(3) / 2, 1e-9);
        QVERIFY(fitBradleyTerry({Wins{{0, 3, 0}, {1, 0, 0}, {0, 0, 0}}}).scores.empty());
    }

    void agreesWithSciPyAndSureal() {
        const JsonNode peers = JsonNode::read(test::sourceFolder() / "tests/study/peer_statistics.json");
        int compared = 0;
        const JsonNode studies = peers["studies"];
        for (const Json& peer : studies.json()) {
            const Study study = studyOf(peer);
            const Json ours = resultsToJson(study, analyse(study));
            for (const auto& column : peer["expected"].items()) {
                const QStringList path = QString::fromStdString(column.key()).split('.');
                const Json& rows = ours.at(path[0].toStdString());
                QCOMPARE(rows.size(), column.value().size());
                for (std::size_t row = 0; row < rows.size(); ++row, ++compared) {
                    QCOMPARE_NEAR(rows[row].at(path[1].toStdString()), column.value()[row], 1e-5);
                }
            }
        }
        QVERIFY(compared > 150);
    }

    void intervalsAndTestsHoldTheirLevelWhenTastesDiffer() {
        // Tastes make each person's trials alike, so they must not be counted as independent.
        const Design design = smallDesign(3, 8);
        constexpr int runs = 300;
        int covered = 0;
        int falseAlarms = 0;
        for (std::uint64_t seed = 0; seed < runs; ++seed) {
            const Analysis analysis = analyse(simulated(design, {12, {}, 1.5, 0, seed}));
            covered += analysis.bradleyTerry.scores[0].low < 0 && analysis.bradleyTerry.scores[0].high > 0 ? 1 : 0;
            falseAlarms += std::ranges::min(analysis.comparisons, {}, &Comparison::adjustedP).adjustedP < 0.05 ? 1 : 0;
        }
        qInfo("coverage %.3f, false alarms %.3f", 1.0 * covered / runs, 1.0 * falseAlarms / runs);
        QCOMPARE_NEAR(1.0 * covered / runs, 0.95, 0.035);
        QVERIFY(falseAlarms <= 0.06 * runs);
    }

    void recoversPlantedScoresWhicheverClipIsChosen() {
        Design design = smallDesign(4, 4);
        const std::vector<double> planted = {1.5, -1, 0, -0.5};
        for (const Chosen chosen : {Chosen::Worse, Chosen::Better}) {
            design.chosen = chosen;
            design.pairing = chosen == Chosen::Worse ? Pairing::All : Pairing::WithFirst;
            const Analysis analysis = analyse(simulated(design, {400, planted, 0}));
            for (int i = 0; i < 4; ++i) QCOMPARE_NEAR(analysis.bradleyTerry.scores[i].value, planted[i], 0.12);
        }
    }

    void unanimousAnswersAreSensible() {
        const Study study = simulated(smallDesign(), {8, {40, 0, -40}, 0});
        const Analysis analysis = analyse(study);
        QVERIFY(analysis.bradleyTerry.smoothed);
        const std::vector<Estimate>& scores = analysis.bradleyTerry.scores;
        QVERIFY(scores[0].high < 10 && scores[0].low > scores[2].high && scores[0].high > scores[0].low + 1);
        QCOMPARE_NEAR(analysis.comparisons[0].adjustedP, 3 * 2.0 / 256, 1e-12);
        QCOMPARE(analysis.conditions[2].ratings[0].estimate.value, 1.0);
        QCOMPARE(analysis.conditions[0].ratings[0].participants, 0);
        QVERIFY(std::ranges::none_of(analysis.raters, &RaterCheck::flagged));
        QVERIFY(remarks(study, "never lost") && remarks(study, "no interval") && !remarks(study, "nan"));
    }

    void oneParticipantOrNoneIsSensible() {
        Study study = simulated(smallDesign(), {1, {2, 0, -2}});
        const Analysis analysis = analyse(study);
        QVERIFY(analysis.bradleyTerry.scores[0].value > analysis.bradleyTerry.scores[2].value);
        QVERIFY(std::isnan(analysis.bradleyTerry.scores[0].low));
        QCOMPARE(analysis.comparisons[0].p, 1.0);
        QVERIFY(remarks(study, "One participant") && !remarks(study, "nan"));
        study.participants[0].answers.resize(1);
        QVERIFY(remarks(study, "do not link"));
        QCOMPARE(analyse(study, {.finishedOnly = true}).participants, 0);
        study.participants.clear();
        QVERIFY(remarks(study, "no answers"));
        QVERIFY(figuresOf(study, analyse(study)).empty());
    }

    void flagsCarelessRatersAndFewOthers() {
        for (const Method method : {Method::Pairs, Method::Ratings}) {
            Design design = smallDesign(3, 4);
            design.method = method;
            const Study study = simulated(design, {400, {2, 0, -2}, 0.3, 40});
            const Analysis analysis = analyse(study, {.excludeFlagged = true});
            const auto caught = std::ranges::count_if(std::span(analysis.raters).first(40), &RaterCheck::inconsistent);
            const auto wronged = std::ranges::count_if(std::span(analysis.raters).last(360), &RaterCheck::flagged);
            qInfo("%td of 40 careless raters and %td of 360 others are flagged", caught, wronged);
            QVERIFY(caught >= 34 && wronged <= 7);
            QVERIFY(analysis.participants <= 400 - caught - wronged);
        }
        const Analysis alike = analyse(simulated(smallDesign(3, 4), {400, {}, 0}));
        QVERIFY(std::ranges::count_if(alike.raters, &RaterCheck::flagged) <= 12);
    }

    void flagsSideBiasAndIgnoresPractice() {
        Design design = smallDesign();
        design.practiceTrials = 2;
        Study study = simulated(design, {10, {2, 0, -2}});
        for (Answer& answer : study.participants[3].answers) answer.side = Side::Left;
        const Analysis analysis = analyse(study);
        QCOMPARE(analysis.trials, 120);
        QCOMPARE(analysis.raters[3].leftChoices, 12);
        QCOMPARE(analysis.raters[3].contradictions >= 6, true);
        for (int i = 0; i < 10; ++i) QCOMPARE(analysis.raters[i].sideBiased, i == 3);
    }

    void freeTextStaysText() {
        const test::Scratch out;
        Design design = smallDesign();
        design.title = "<b>Title</b>";
        design.conditions[0].name = "=1+1";
        design.questions = {{"note", "<i>Note?</i>", QuestionKind::Text, ""},
                            {"n", "Number?", QuestionKind::Number, ""}};
        Study study = simulated(design, {2, {}});
        study.participants[0].replies = {{0, "=SUM(A1), \"so\"\n<script>x</script>"}, {1, "-1.5"}};
        exportResults(study, analyse(study), {}, out.path());
        QCOMPARE(readFile(out / "questionnaire.csv", megabyte),
                 "participant,q_note,q_n,simulated\n"
                 "SYN0-0001,\"'=SUM(A1), \"\"so\"\"\n<script>x</script>\",-1.5,TRUE\n"
                 "SYN0-0002,,,TRUE\n");
        QVERIFY(readFile(out / "answers.csv", megabyte).find(",=") == std::string::npos);
        const QString html = QString::fromStdString(readFile(out / "report.html", megabyte));
        for (const char* markup : {"<script", "<b>", "<i>", "http:", "https:"})
            QVERIFY2(!html.contains(markup), markup);
        QVERIFY(html.contains("&lt;script&gt;x") && html.contains(simulatedNotice) && html.contains("Holm"));
    }

    void anExportOverwritesOnlyItsOwnFiles() {
        const test::Scratch scratch;
        Study study = simulated(smallDesign(), {2, {}});
        const auto exportTo = [&](const char* folder, const char* figure, bool overwrite = false) {
            exportResults(study, analyse(study), {{figure, "", {{".svg", "<svg/>"}}}}, scratch / folder, overwrite);
        };
        writeFileAtomically(scratch / "mine/scores.csv", "mine");
        QVERIFY_REFUSED(exportTo("mine", "figure-a"), "scores.csv: would be replaced");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch / "mine"), {}), 1);
        exportTo("mine", "figure-a", true);

        exportTo("out", "figure-a");
        writeFileAtomically(scratch / "out/figure-mine.png", "mine");
        std::filesystem::copy(scratch / "out", scratch / "copy");
        for (const char* folder : {"out", "copy"}) {
            exportTo(folder, "figure-b");
            QCOMPARE(readFile(scratch / folder / "figure-mine.png", megabyte), "mine");
            QVERIFY(!exists(scratch / folder / "figure-a.svg") && exists(scratch / folder / "figure-b.svg"));
        }
        writeFileAtomically(scratch / "out/answers.csv", "edited");
        QVERIFY_REFUSED(exportTo("out", "figure-b"), "answers.csv: would be replaced");
        study.id = "another";
        QVERIFY_REFUSED(exportTo("copy", "figure-b"), "another study");
    }

    void withdrawalErasesTheExportsOfEveryRelease() {
        for (const bool exportsAgain : {false, true}) {
            const test::Scratch folder;
            createStudy(folder.path(), simulated(templateNamed("hazard"), {3, {}}));
            const Study study = loadStudy(folder.path());
            const std::filesystem::path results = resultsFolder(folder.path());
            // As 0.1.0 left it.
            writeJsonFile(results / "export.json",
                          {{"format", "sightline-study-export"}, {"version", 1}, {"study", study.id}});
            for (const char* name :
                 {"answers.csv", "report.html", "figure-scale2-ssim.csv", "figure-mine.png", "notes.csv"}) {
                writeFileAtomically(results / name, "old");
            }
            if (exportsAgain) {
                exportResults(study, analyse(study), {}, results);
                QVERIFY(exists(results / "detection.csv") && !exists(results / "figure-scale2-ssim.csv"));
                writeFileAtomically(results / "detection.csv", "edited");
            }
            writeFileAtomically(folder / ".sightline-draft-killed/answers.csv", "old");
            withdraw(folder.path(), "SYN0-0002");
            std::set<std::string> left;
            for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path()))
                left.insert(entry.path().filename());
            QCOMPARE(left,
                     (std::set<std::string>{"export.json", "figure-mine.png", "notes.csv", "results", "study.sqlite"}));
        }
    }
};

SIGHTLINE_TEST(StudyAnalysisTest)

}  // namespace sightline::study

#include "study_analysis_test.moc"
