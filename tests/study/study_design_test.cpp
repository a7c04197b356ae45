#include <set>

#include "study/clips/recipe.h"
#include "study/design/design_file.h"
#include "study/design/questionnaire.h"
#include "study/design/wording.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"

namespace sightline::study {

class StudyDesignTest : public QObject {
    Q_OBJECT

    using Key = std::array<int, 3>;
    static Key keyOf(const Trial& trial) {
        return {trial.excerpt, std::min(trial.left, trial.right), std::max(trial.left, trial.right)};
    }

private slots:
    void templatesAreRunnableAndSurviveTheirFile() {
        for (const Template& each : templates()) {
            const Design design = each.make();
            QCOMPARE(problemsOf(design), std::vector<std::string>());
            QVERIFY(isSameDesign(designFromJson(JsonNode::parse(toText(designToJson(design)), "design")), design));
        }
    }

    void countsTrialsAndMinutes() {
        Design design = smallDesign(4, 3);
        QCOMPARE(trialCount(design), 6 * 3 * 2);
        design.pairing = Pairing::WithFirst;
        QCOMPARE(trialCount(design), 3 * 3 * 2);
        design.method = Method::Ratings;
        QCOMPARE(trialCount(design), 4 * 3 * 2);
        design.consent = std::string(900, 'a');
        design.instructions = "";
        design.clipSeconds = 8;
        design.gapSeconds = 1;
        design.breakEvery = 12;
        // A minute of reading, 24 trials of 15 s and one break of 30 s.
        QCOMPARE_NEAR(expectedMinutes(design), 7.5, 1e-9);
    }

    void ordersAreBalanced_data() {
        QTest::addColumn<int>("conditions");
        QTest::addColumn<int>("excerpts");
        QTest::newRow("one trial") << 2 << 1;
        QTest::newRow("odd") << 3 << 3;
        QTest::newRow("even") << 4 << 2;
    }

    void ordersAreBalanced() {
        QFETCH(int, conditions);
        QFETCH(int, excerpts);
        Design design = smallDesign(conditions, excerpts);
        design.repeats = 1;
        const int size = trialCount(design);
        std::map<std::pair<Key, int>, int> atPosition;
        std::map<std::pair<Key, Key>, int> follows;
        std::map<Key, int> firstOnLeft;
        for (int seat = 0; seat < 2 * size; ++seat) {
            const std::vector<Trial> order = trialOrder(design, {7, seat});
            std::map<int, int> leftSurplus;
            for (int i = 0; i < size; ++i) {
                ++atPosition[{keyOf(order[i]), i}];
                if (i > 0) ++follows[{keyOf(order[i - 1]), keyOf(order[i])}];
                firstOnLeft[keyOf(order[i])] += order[i].left < order[i].right ? 1 : 0;
                ++leftSurplus[order[i].left];
                --leftSurplus[order[i].right];
            }
            for (const auto& each : leftSurplus) QVERIFY(std::abs(each.second) <= 1);
        }
        QCOMPARE(std::ssize(atPosition), size * size);
        QCOMPARE(std::ssize(follows), size * (size - 1));
        for (const auto& each : atPosition) QCOMPARE(each.second, 2);
        for (const auto& each : follows) QCOMPARE(each.second, 2);
        for (const auto& each : firstOnLeft) QCOMPARE(each.second, size);
    }

    void eachPairIsSeenFromBothSidesAfterPractice() {
        Design design = smallDesign(4, 3);
        design.practiceTrials = 3;
        const std::vector<Trial> order = trialOrder(design, {});
        std::set<Key> sided;
        for (int i = 0; i < std::ssize(order); ++i) {
            QCOMPARE(order[i].practice, i < 3);
            if (i >= 3) sided.insert({order[i].excerpt, order[i].left, order[i].right});
        }
        QCOMPARE(std::ssize(sided), 36);
        QCOMPARE(std::ssize(order), 39);
    }

    void orderDependsOnSeedStationAndSeat() {
        Design design = smallDesign(4, 3);
        const std::vector<Trial> order = trialOrder(design, {0, 2});
        QVERIFY(order == trialOrder(design, {0, 2}));
        QVERIFY(order != trialOrder(design, {0, 4}));
        QVERIFY(order != trialOrder(design, {1, 2}));
        ++design.seed;
        QVERIFY(order != trialOrder(design, {0, 2}));
    }

    void readsPathsFromTheFilesFolder() {
        const test::Scratch scratch;
        writeFileAtomically(scratch / "d.json", R"({"format": "sightline-study-design", "version": 1,
            "conditions": [{"video": "a.mp4", "source": "Video", "name": "A"},
                           {"name": "B", "sigma": 0.2, "mechanism": "gaussian", "view": "disturbed"}],
            "excerpts": [{"name": "E", "world": "Nature", "file": "walks/1.csv", "floor": 1.5, "seed": 9}]})");
        const Design design = readDesignFile(scratch / "d.json");
        QCOMPARE(design.conditions[0].video, scratch / "a.mp4");
        const ReplaySettings replay = replayOf(design, design.conditions[1], design.excerpts[0]);
        QCOMPARE(replay.recording, scratch / "walks/1.csv");
        QCOMPARE(replay.world, "nature");
        QCOMPARE(replay.disturb.sigma, 0.2);
        QCOMPARE(replay.disturb.floor, 1.5);
        QCOMPARE(replay.disturb.seed, 9U);
        QCOMPARE(replay.size, "960x540");
    }

    void refusesMistakes() {
        const auto parse = [](const std::string& keys) {
            return designFromJson(JsonNode::parse(R"({"format": "sightline-study-design", )" + keys + "}", "d.json"));
        };
        QVERIFY_REFUSED(parse(R"("version": 3)"), "update Sightline");
        QVERIFY_REFUSED(parse(R"("version": 1, "repeats": 0)"), "repeats");
        QVERIFY_REFUSED(parse(R"("version": 1, "conditions": [{"polcy": "none"}])"), "conditions[0]: unknown key");
        Design design = smallDesign();
        design.conditions[2].name = design.conditions[0].name;
        QVERIFY_REFUSED(requireRunnable(design, "d"), "two conditions are named");
        QVERIFY_REFUSED(requireRunnable(smallDesign(1), "d"), "at least two conditions");
        QVERIFY_REFUSED(requireRunnable(smallDesign(32, 64), "d"), "the limit is 2000");
    }

    void everyLanguageHasEveryText() {
        QCOMPARE(shippedLanguages(), (std::vector<std::string>{"en", "de", "es", "fr", "zh"}));
        for (const Template& each : templates()) {
            Design english = each.make();
            english.blocks = {sicknessQuestionnaire("en")};
            for (const char* language : {"de", "es", "fr", "zh-CN"}) {
                Design design = english;
                design.language = language;
                translateTemplateTexts(design);
                QCOMPARE(problemsOf(design), std::vector<std::string>());
                QVERIFY(design.title != english.title && design.consent != english.consent);
                QVERIFY(design.instructions != english.instructions && design.choiceQuestion != english.choiceQuestion);
                for (std::size_t i = 0; i < design.scales.size(); ++i) {
                    const Scale& scale = design.scales[i];
                    QVERIFY(scale.question != english.scales[i].question);
                    QVERIFY(scale.labels + scale.highest != english.scales[i].labels + english.scales[i].highest);
                }
                const std::vector<Question> asked = allQuestions(english);
                const std::vector<Question> translated = allQuestions(design);
                QCOMPARE(translated.size(), asked.size());
                for (std::size_t i = 0; i < asked.size(); ++i) {
                    QVERIFY(translated[i].text + translated[i].options != asked[i].text + asked[i].options);
                    QCOMPARE(translated[i].optionList().size(), asked[i].optionList().size());
                }
                Design reworded = design;
                for (const std::string& key : phraseKeys()) reworded.wording[key] = shippedPhrase(key, language);
                QCOMPARE(wordingProblems(reworded), std::vector<std::string>());
                design.language = "en";
                translateTemplateTexts(design);
                QVERIFY(isSameDesign(design, english));
            }
        }
    }

    void anotherLanguageNeedsItsOwnWording() {
        Design design = smallDesign();
        design.language = "he";
        design.consent = "My own words";
        translateTemplateTexts(design);
        QCOMPARE(design.consent, "My own words");
        QVERIFY(isRightToLeft(design));
        QVERIFY_REFUSED(requireRunnable(design, "d"), "no translation is shipped");
        for (const std::string& key : phraseKeys()) design.wording[key] = shippedPhrase(key, "en");
        requireRunnable(design, "d");
        design.wording["your_code"] = "Here is your code.";
        QVERIFY_REFUSED(requireRunnable(design, "d"), "must have %1");
    }

    void nobodySeesAnEpisodeTwice() {
        const Design design = templateNamed("hazard");
        std::map<std::pair<int, int>, int> shown;
        for (int seat = 0; seat < 6; ++seat) {
            std::set<int> episodes;
            std::map<std::pair<int, bool>, int> kinds;
            for (const Trial& trial : trialOrder(design, {0, seat})) {
                QVERIFY(episodes.insert(trial.excerpt).second);
                if (trial.practice) continue;
                ++shown[{trial.excerpt, trial.left}];
                ++kinds[{trial.left, design.excerpts[trial.excerpt].hasHazard()}];
            }
            QCOMPARE(episodes.size(), design.excerpts.size());
            for (const auto& kind : kinds) QCOMPARE(kind.second, kind.first.second ? 8 : 4);
        }
        QCOMPARE(shown.size(), 36U * 3);
        for (const auto& clip : shown) QCOMPARE(clip.second, 2);
        Design repeating = design;
        repeating.excerpts[5].seed = design.excerpts[3].seed;
        QVERIFY_REFUSED(requireRunnable(repeating, "d"), "repeats an episode");
    }

    void theStaircaseStepsAsDocumented() {
        const Design design = smallStaircaseDesign(4);
        std::vector<bool> right;
        std::string levels;
        for (const char answer : std::string("yyyynyyynyynnn")) {
            right.push_back(answer == 'y');
            levels += std::to_string(onStaircase({0, 4, 0}, design, right).left);
        }
        QCOMPARE(levels, "32112221222344");
        Design unordered = design;
        unordered.conditions[2].level = 100;
        QVERIFY_REFUSED(requireRunnable(unordered, "d"), "weakest level to the strongest");
    }

    void referencesAndChecksStandWhereTheyShould() {
        Design design = templateNamed("degradation");
        const std::vector<Trial> order = trialOrder(design, {});
        QCOMPARE(std::ssize(order), design.practiceTrials + 3 * 4 * 2 + 2);
        QCOMPARE(std::ranges::count(order, 0, &Trial::left), std::ssize(order));
        QCOMPARE(std::ranges::count_if(order, [](const Trial& trial) { return trial.dictated > 0 && !trial.practice; }),
                 2);
        design = templateNamed("comparison");
        int referenceFirst = 0;
        for (const Trial& trial : trialOrder(design, {})) referenceFirst += trial.isTest() && trial.left == 0 ? 1 : 0;
        QCOMPARE(referenceFirst, 8);
        design.scales[0].first = 1;
        QVERIFY_REFUSED(requireRunnable(design, "d"), "0 in its middle");
    }

    void recipesAreThoseOfTheFirstRelease() {
        // As 0.1.0 named these clips. Settings that were added since must not change them.
        const Design design = designFromJson(JsonNode::parse(R"({"format": "sightline-study-design", "version": 1,
            "consent": "c", "width": 64, "height": 36, "fps": 10, "clip_seconds": 0.2, "excerpts": [{"name": "E"}],
            "conditions": [{"name": "A", "view": "original"}, {"name": "B", "mechanism": "mask", "strength": 2},
              {"name": "C", "mechanism": "ar"}, {"name": "D", "view": "disturbed", "mechanism": "gaussian"},
              {"name": "E", "mechanism": "metaguard"}, {"name": "F", "source": "ar", "policy": "rules"},
              {"name": "G", "source": "video", "video": "/v.mp4"}]})",
                                                             "d"));
        const std::array names = {"428f18b56aee82c8e606", "f56a4f7d8d65770a3d15", "4168ddeae657c14a8b8a",
                                  "bb8c8fc806258993ae98", "5ea909ce9bf809ba8c45", "bb225bcf6c7ae309a22d",
                                  "03172cb10fc615809135"};
        for (int i = 0; i < design.clipCount(); ++i) QCOMPARE(recipeOf(design, i), names[i]);
    }

    void recipesFollowPicturesAndNotNames() {
        Design design = templateNamed("paper");
        const std::string original = recipeOf(design, 0);
        const std::string disturbed = recipeOf(design, 1);
        design.conditions[1].name = design.excerpts[0].name = "Renamed";
        QCOMPARE(recipeOf(design, 1), disturbed);
        for (Condition& condition : design.conditions) condition.pipeline.disturb.epsilon = 3;
        QCOMPARE(recipeOf(design, 0), original);
        QVERIFY(recipeOf(design, 1) != disturbed);
    }
};

SIGHTLINE_TEST(StudyDesignTest)

}  // namespace sightline::study

#include "study_design_test.moc"
