#include "core/statistics/inference.h"
#include "study/report/export.h"
#include "study/report/figures.h"
#include "tests/study/simulated_study.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"

namespace sightline::study {

class StudyMethodsTest : public QObject {
    Q_OBJECT

    static Json resultsOf(const Study& study) { return resultsToJson(study, analyse(study)); }

    static Design ratingDesign(Method method, const Scale& scale) {
        Design design = smallDesign(3, 4);
        design.method = method;
        design.scales = {scale};
        return design;
    }

private slots:
    void closedForms() {
        // Hit and false-alarm rates of 97.5% and 50%, once half a response is added to each.
        QCOMPARE_NEAR(dPrime(19, 19, 5, 10), 1.959964, 1e-6);
        QCOMPARE_NEAR(pearsonInterval(0, 4).high, std::tanh(1.959964), 1e-6);
        QCOMPARE_NEAR(studentP({1, 1}, 2), 0.5, 1e-12);
        // The jackknife of a mean is its usual standard error.
        QCOMPARE_NEAR(jackknife(3, {4, 3.5, 1.5}).error, meanOf({1, 2, 6}).error, 1e-12);
    }

    void detectionIsRecoveredAndItsIntervalsHoldTheirLevel() {
        const Design design = smallHazardDesign(3, 36);
        const std::vector<double> planted = {0.5, 1.5, 2.5};
        const Json found = resultsOf(simulated(design, {2000, planted, 0, 0, 1, {900, 700, 500}}))["detection"];
        for (int i = 0; i < 3; ++i) {
            QCOMPARE_NEAR(found[i]["d_prime"], planted[i], 0.07);
            QCOMPARE_NEAR(found[i]["reaction_ms"], 900 - 200 * i, 12);
            QCOMPARE_NEAR(found[i]["read"], 0.85, 0.01);
        }
        int covered = 0;
        for (std::uint64_t seed = 0; seed < 300; ++seed) {
            const Estimate middle = analyse(simulated(design, {24, planted, 0, 0, seed})).sensitivities[1].dPrime;
            covered += middle.low < 1.5 && middle.high > 1.5 ? 1 : 0;
        }
        qInfo("d' intervals cover %d of 300", covered);
        QCOMPARE_NEAR(covered / 300.0, 0.95, 0.04);
    }

    void pressingBlindlyEarnsNoHits() {
        Study study = simulated(smallHazardDesign(), {4, {}});
        for (Participant& participant : study.participants) {
            for (Answer& answer : participant.answers) {
                answer.pressedFrame = 0;
                answer.reactionMs = fastestReactionMs - 1;
            }
        }
        const Json row = resultsOf(study)["detection"][0];
        QVERIFY(row["hits"] == 0 && row["early"] == 16 && row["false_alarms"] == 8 && row["d_prime"] < 0);
    }

    void thresholdsAreRecoveredWhicheverWayTheLevelsRun() {
        Design design = smallStaircaseDesign();
        for (const double planted : {4.0, 20.0}) {
            const Json found = resultsOf(
                simulated(design, {.participants = 4000, .scores = {}, .threshold = planted}))["threshold"][0];
            qInfo("planted %g, found %g", planted, found["threshold"].get<double>());
            QCOMPARE_NEAR(found["threshold"].get<double>() / planted, 1, 0.04);
            std::reverse(design.conditions.begin() + 1, design.conditions.end());
        }
        const Study dull = simulated(design, {.participants = 6, .scores = {}, .threshold = 1e5});
        QVERIFY(resultsToText(dull, analyse(dull)).find("only bounds") != std::string::npos);
    }

    void eachRatingMethodReturnsWhatWasPlanted() {
        Design hidden = ratingDesign(Method::Ratings, {"q", "?", "", "", 101, 0, "", true});
        hidden.hiddenReference = true;
        const SimulationSettings planted = {300, {0.6, 0, -0.4}, 0};
        Json rows = resultsOf(simulated(hidden, planted))["ratings"];
        QCOMPARE_NEAR(rows[1]["mean"], 50, 1);
        QVERIFY(rows[5]["scale"] == "q DMOS");
        QCOMPARE_NEAR(rows[5]["mean"], 100 - 25, 1.5);
        rows = resultsOf(simulated(ratingDesign(Method::Degradation, {"q", "?"}), {300, {0, -2, -3}, 0}))["ratings"];
        QCOMPARE_NEAR(rows[1]["mean"], 3, 0.05);
        QVERIFY(rows[0]["mean"] > 4.7 && rows[2]["mean"] < 2.1);
        const Json compared =
            resultsOf(simulated(ratingDesign(Method::Comparison, {"q", "?", "", "", 7, -3}), planted));
        QCOMPARE_NEAR(compared["ratings"][0]["mean"], 1.5 * -0.6, 0.07);
        QCOMPARE_NEAR(compared["ratings"][1]["mean"], 1.5 * -1.0, 0.07);
        QVERIFY(compared["comparisons"][0]["participants_for_a"] > 280);
    }

    void theSubjectModelFindsBiasAndInconsistency() {
        Random random(1);
        std::vector<Opinion> opinions;
        for (int subject = 0; subject < 21; ++subject) {
            for (int stimulus = 0; stimulus < 2000; ++stimulus) {
                const double score = stimulus % 5 + 0.1 * (subject - 10) + (0.5 + 0.05 * subject) * random.normal();
                if (random.chance(0.8)) opinions.push_back({subject, stimulus, score});
            }
        }
        const SubjectModel model = fitSubjectModel(opinions, 21, 2001);
        QCOMPARE_NEAR(model.biases[20].value, 1, 0.1);
        QCOMPARE_NEAR(model.inconsistencies[20].value, 1.5, 0.08);
        QVERIFY(std::isnan(model.qualities.back().value));
    }

    void checksAndUnseenTrialsAreLeftOut() {
        Design design = smallDesign();
        design.attentionChecks = 3;
        const test::Scratch folder;
        Study study = simulated(design, {6, {2, 0, -2}, 0.3, 1});
        study.participants[3].answers[0].frames = study.participants[3].answers[0].dropped = 300;
        createStudy(folder.path(), study);
        QVERIFY(loadStudy(folder.path()).participants == study.participants);
        const Analysis analysis = analyse(study, {.excludeFlagged = true});
        QVERIFY(analysis.raters[0].failedChecks > 0 && !analysis.includes(0));
        QCOMPARE(analysis.unseenTrials, 1);
        QCOMPARE(analysis.trials, 5 * 12 - 1);
    }

    void sicknessIsScoredAsPublished() {
        Design design = smallDesign();
        design.blocks = {sicknessQuestionnaire("en")};
        Study study = simulated(design, {3, {}});
        for (Participant& each : study.participants) {
            for (int item = 0; item < 32; ++item) each.replies[item] = item < 16 ? "None" : "Severe";
        }
        // They stopped before the first trial, and are the one who must be heard.
        study.participants[0].answers.clear();
        study.participants[0].replies[7] = "Slight";
        study.participants[2].replies[16 + 1] = "";
        const Json rows = resultsOf(study)["subscales"];
        // The questionnaire's known maxima.
        const std::array maxima = {200.34, 159.18, 292.32, 235.62};
        for (int i = 0; i < 4; ++i) QCOMPARE_NEAR(rows[3 * i + 1]["mean"], maxima[i], 1e-9);
        QVERIFY(rows[2]["when"] == "change" && rows[2]["participants"] == 3 && rows[5]["participants"] == 2);
        QCOMPARE_NEAR(rows[2]["mean"], 200.34 - 9.54 / 3, 1e-9);
        const std::string html = htmlReport(study, analyse(study), {});
        QVERIFY(html.find("Asked before the trials") < html.find("Asked after the trials"));

        study.design.blocks[0].subscales = "Own = 0,5 * (1r + 2)";
        QCOMPARE_NEAR(resultsOf(study)["subscales"][0]["mean"], 1.5, 1e-9);
        study.design.blocks[0].subscales = "Own = 17";
        QVERIFY_REFUSED(requireRunnable(study.design, "d"), "needs item 17");
        study.design.blocks[0].subscales = "1 + 2";
        QVERIFY_REFUSED(requireRunnable(study.design, "d"), "does not read like");
    }

    void powerMatchesTheExactTestsClosedForm() {
        Design design = smallDesign(2, 1);
        design.repeats = 1;
        // Each person prefers the first with chance 0.75, and 20 people need 15 for p < 0.05.
        const Power power = estimatePower(design, {{20, {std::log(3), 0}, 0}});
        QCOMPARE_NEAR(power.planned.all, binomialTail(15, 20, 0.75), 0.035);
        QCOMPARE_NEAR(power.neededForAll.value(), 35, 3);
        QVERIFY_REFUSED(estimatePower(design, {{20, {1, 1}}}), "all equal");
    }

    void predictedPowerIsTheShareOfStudiesThatSucceed_data() {
        QTest::addColumn<int>("method");
        for (const Method method : {Method::Pairs, Method::Ratings, Method::Hazard, Method::Staircase}) {
            QTest::addRow("method %d", static_cast<int>(method)) << static_cast<int>(method);
        }
    }

    void predictedPowerIsTheShareOfStudiesThatSucceed() {
        QFETCH(int, method);
        Design design = smallDesign();
        design.method = static_cast<Method>(method);
        design.scales.resize(1);
        SimulationSettings planted = {18, {0.8, 0, 0}};
        if (design.method == Method::Hazard) design = smallHazardDesign(3, 36);
        if (design.method == Method::Hazard) planted.scores = {2, 1, 1};
        if (design.method == Method::Staircase) design = smallStaircaseDesign();
        if (design.method == Method::Staircase) planted = {24, {}};
        const PowerPoint predicted = estimatePower(design, {planted}).planned;
        constexpr int studies = 1000;
        PowerPoint succeeded;
        for (planted.seed = 1000; planted.seed < 1000 + studies; ++planted.seed) {
            const Analysis analysis = analyse(simulated(design, planted));
            // The first two comparisons are those with a planted difference.
            int found = analysis.thresholds.mean.high / analysis.thresholds.mean.value <= thresholdPrecision ? 2 : 0;
            for (std::size_t i = 0; i < std::min<std::size_t>(2, analysis.comparisons.size()); ++i) {
                const Comparison& each = analysis.comparisons[i];
                found += each.adjustedP < 0.05 && each.forFirst > each.forSecond ? 1 : 0;
            }
            succeeded.any += found > 0 ? 1.0 / studies : 0;
            succeeded.all += found == 2 ? 1.0 / studies : 0;
        }
        qInfo("any: %.3f predicted, %.3f succeeded; all: %.3f, %.3f", predicted.any, succeeded.any, predicted.all,
              succeeded.all);
        QVERIFY(predicted.any > 0.15 && predicted.any < 0.9);
        QCOMPARE_NEAR(predicted.any, succeeded.any, 0.05);
        QCOMPARE_NEAR(predicted.all, succeeded.all, 0.05);
    }

    void everyTemplateIsStoredAndReported() {
        for (const Template& each : templates()) {
            const test::Scratch folder;
            Study made = simulated(each.make(), {5, {}});
            made.design.viewingDistanceCm = 60;
            made.participants[0].display = {"Panel", 1920, 1080, 530, 60};
            createStudy(folder.path(), made);
            withdraw(folder.path(), "SYN0-0005");
            made.participants.pop_back();
            const Study study = loadStudy(folder.path());
            QVERIFY(study.participants == made.participants);
            const Analysis analysis = analyse(study);
            for (const Table& table :
                 joined(resultTables(study, analysis), {answersTable(study, analysis), questionnaireTable(study)})) {
                for (const std::vector<Cell>& row : table.rows) QCOMPARE(row.size(), table.columns.size());
            }
            QVERIFY(!figuresOf(study, analysis).empty());
            const QString html = QString::fromStdString(htmlReport(study, analysis, {}));
            QVERIFY2(!html.contains("= auto") && !html.contains(">nan"), each.name.c_str());
            for (const char* fact :
                 {"1 withdrew", "was 60 cm", "Panel, 1920×1080 pixels at 60 Hz, 530 mm wide, 38 pixels a degree"}) {
                QVERIFY2(html.contains(fact), fact);
            }
            QVERIFY(each.name != "paper" || html.contains("epsilon = 12"));
        }
    }

    void manyConditionsTakeSeveralFigures() {
        const Study study = simulated(smallDesign(32, 1), {3, {}});
        const std::vector<NamedFigure> figures = figuresOf(study, analyse(study));
        QCOMPARE(figures[1].name, "figure-scores-2");
        QCOMPARE(figures[1].figure.categories.back(), "Secret 31");
        QVERIFY(figures[1].figure.sideways && figures[1].figure.categories.size() == 16);
        QVERIFY(figures[0].figure.yMax && figures[0].figure.yMax == figures[1].figure.yMax);
    }
};

SIGHTLINE_TEST(StudyMethodsTest)

}  // namespace sightline::study

#include "study_methods_test.moc"
