#include "study/analysis/analysis.h"
#include "study/analysis/simulation.h"
#include "tests/support/screenshot.h"
#include "tests/widgets/study/visitor.h"
#include "widgets/study/participant/answer_row.h"

namespace sightline::study {

class ParticipantMethodsTest : public QObject {
    Q_OBJECT

    static constexpr int onsetFrame = 4;

    /// Clips play in real time, so there are `few` unless SIGHTLINE_STUDY_VISITORS asks for more.
    static int visitors(int few) { return std::max(few, qEnvironmentVariableIntValue("SIGHTLINE_STUDY_VISITORS")); }

    /// Flat pictures whose red tells the condition and blue the excerpt.
    static void makeHazardStudy(const std::filesystem::path& folder, const Design& design) {
        createStudy(folder, design);
        renderClips(folder,
                    [](const Design& all, const Condition& condition, const Excerpt& excerpt, const Progress&) {
                        const cv::Vec4b colour(redPerCondition * (condition.user - 1), 0,
                                               static_cast<uchar>(excerpt.startSeconds), 255);
                        return [picture = cv::Mat4b(all.height, all.width, colour), hazard = excerpt.hasHazard(),
                                frame = 0]() mutable {
                            return ClipFrame{picture, {}, {}, {}, hazard && frame++ >= onsetFrame, 0.5};
                        };
                    },
                    {});
    }

    static QList<AnswerRow*> rowsOf(const Visitor& visitor) {
        QList<AnswerRow*> rows = visitor.window.findChildren<AnswerRow*>();
        rows.removeIf([](const AnswerRow* row) { return !row->isVisible(); });
        return rows;
    }

    /// Every word and button lies within the window, and every button is as wide as its text.
    static void verifyFits(const Visitor& visitor) {
        QTest::qWait(30);
        for (const QWidget* each : visitor.window.findChildren<QWidget*>()) {
            const QString text = each->property("text").toString();
            if (!each->isVisible() || text.isEmpty() || each->visibleRegion().isEmpty()) continue;
            QVERIFY2(each->visibleRegion().boundingRect().width() == each->width(), qPrintable(text));
            if (each->inherits("QPushButton"))
                QVERIFY2(each->fontMetrics().horizontalAdvance(text) < each->width(), qPrintable(text));
            if (each->inherits("QLabel"))
                QVERIFY2(each->heightForWidth(each->width()) <= each->height(), qPrintable(text));
        }
    }

private slots:
    void hazardsAreTimedFromTheFrameThatWasShown() {
        const test::Scratch folder;
        const Design design = smallHazardDesign(2, 6);
        makeHazardStudy(folder.path(), design);
        const int people = visitors(1);
        const SimulationSettings planted = {people, {1, 2.5}, 0, 0, 1, {800, 500}, 0.2};
        Study meant = loadStudy(folder.path());
        for (int person = 0; person < people; ++person) {
            SimulatedRater rater(design, planted, person);
            Visitor visitor{Session(folder.path())};
            std::vector<Answer>& given = meant.participants.emplace_back().answers;
            QElapsedTimer sinceOnset;
            const auto watch = [&](int frame) {
                if (frame < onsetFrame || sinceOnset.isValid()) return;
                sinceOnset.start();
                const Trial seen = visitor.shown.at(0);
                if (!given.emplace_back(rater.answer({seen.excerpt, seen.left})).pressedFrame) return;
                QTimer::singleShot(given.back().reactionMs, Qt::PreciseTimer, &visitor, [&] {
                    // What a busy machine adds to the timer is no error of the window's.
                    given.back().reactionMs = static_cast<int>(sinceOnset.elapsed());
                    given.size() % 2 == 0 ? visitor.press(Qt::Key_Space) : clickAt(visitor.player());
                });
            };
            connect(&visitor.player(), &ClipPlayer::frameDrawn, &visitor, watch);
            for (QString page = visitor.begin(); page.contains("Which number");) {
                QVERIFY(!buttonIn(visitor.window, "Watch again"));
                sinceOnset.invalidate();
                page = visitor.go({Qt::Key_0 + given.back().picked, enter});
            }
        }
        const Study study = loadStudy(folder.path());
        int worstMs = 0;
        for (int person = 0; person < people; ++person) {
            for (int i = 0; i < 6; ++i) {
                const Answer& stored = study.participants[person].answers.at(i);
                const Answer& given = meant.participants[person].answers.at(i);
                QVERIFY(stored.trial == given.trial && stored.picked == given.picked);
                QCOMPARE(detectionOf(stored, design), detectionOf(given, design));
                if (detectionOf(given, design) != Detection::Hit) continue;
                worstMs = std::max(worstMs, std::abs(stored.reactionMs - given.reactionMs));
                QVERIFY(*stored.pressedFrame > onsetFrame &&
                        *stored.pressedFrame <= onsetFrame + 3 + given.reactionMs / 50);
            }
        }
        qInfo("reaction times differ by at most %d ms", worstMs);
        QVERIFY(worstMs <= 30);
        const Analysis analysis = analyse(study);
        for (int i = 0; i < 2; ++i) {
            const Estimate& found = analysis.sensitivities[i].dPrime;
            const Estimate& reaction = analysis.conditions[i].ratings[2].estimate;
            qInfo("d' %.2f (%.2f to %.2f), reaction %.0f ms (%.0f to %.0f)", found.value, found.low, found.high,
                  reaction.value, reaction.low, reaction.high);
            QCOMPARE(found.value, analyse(meant).sensitivities[i].dPrime.value);
        }
    }

    void anInterruptedEpisodeIsNotShownAgain() {
        const test::Scratch folder;
        makeHazardStudy(folder.path(), smallHazardDesign(2, 6));
        std::string code;
        for (int session = 0; session < 2; ++session) {
            Visitor visitor{Session(folder.path(), code)};
            if (code.empty()) visitor.go({tab, enter});
            code = visitor.window.session().code();
            QSignalSpy drawn(&visitor.player(), &ClipPlayer::frameDrawn);
            visitor.press(enter);
            QVERIFY(drawn.wait());
            visitor.go({escape});
            visitor.press(enter);
            QVERIFY(drawn.wait());
        }
        const std::vector<Answer> answers = loadStudy(folder.path()).participants[0].answers;
        QVERIFY(answers.size() == 3 && std::ranges::all_of(answers, &Answer::spoiled));
    }

    void theStaircaseFindsThePlantedThreshold() {
        const test::Scratch folder;
        Design design = smallStaircaseDesign();
        design.replayLimit = 99;
        makeStudy(folder.path(), design);
        const SimulationSettings planted = {
            .participants = visitors(6), .scores = {}, .tasteSpread = 0, .threshold = 6};
        for (int person = 0; person < planted.participants; ++person) {
            SimulatedRater rater(design, planted, person);
            Visitor visitor{Session(folder.path())};
            for (QString page = visitor.begin(); page.contains("Trial");) {
                page = visitor.go(
                    {rater.answer(visitor.seenTrial()).side == Side::Left ? Qt::Key_Left : Qt::Key_Right, enter});
            }
        }
        const Estimate found = analyse(loadStudy(folder.path())).thresholds.mean;
        qInfo("threshold %.2f (%.2f to %.2f)", found.value, found.low, found.high);
        QVERIFY(found.low < 6 && found.high > 6 && found.high / found.low < 2.5);
        QCOMPARE(found.value, analyse(simulate(loadStudy(folder.path()), planted)).thresholds.mean.value);
    }

    void slidersReturnThePlantedDmos() {
        const test::Scratch folder;
        Design design = smallDesign();
        design.method = Method::Ratings;
        design.hiddenReference = true;
        design.replayLimit = 99;
        design.attentionChecks = 1;
        design.scales = {{"quality", "How good?", "Bad", "Good", 101, 0, "", true}};
        makeStudy(folder.path(), design);
        const SimulationSettings planted = {visitors(10), {0.8, 0, -0.8}, 0};
        for (int person = 0; person < planted.participants; ++person) {
            SimulatedRater rater(design, planted, person);
            Visitor visitor{Session(folder.path())};
            for (QString page = visitor.begin(); page.contains("Trial");) {
                if (const auto told = QRegularExpression("choose (\\d) this time").match(page); told.hasMatch()) {
                    page = visitor.go(
                        {Qt::Key_0 + (person == 0 ? 1 + told.captured(1).toInt() % 4 : told.captured(1).toInt()),
                         enter});
                    continue;
                }
                const int point = static_cast<int>(rater.answer(visitor.seenTrial()).ratings[0]);
                const AnswerRow* row = rowsOf(visitor).at(0);
                QVERIFY(row->point() == 0 && !buttonIn(visitor.window, "Confirm"));
                // The track runs over the middle four fifths.
                if (person % 2 == 0) clickAt(*row->findChild<QWidget*>("slider"), 0.1 + 0.008 * (point - 1));
                if (person % 2 == 1) visitor.press(Qt::Key_0 + std::min(9, (point - 1) / 10));
                for (int step = 0; person % 2 == 1 && step < 10 && row->point() < point; ++step)
                    visitor.press(step % 2 == 0 ? Qt::Key_Right : Qt::Key_Plus);
                QCOMPARE(row->point(), point);
                page = visitor.go({enter});
            }
        }
        const Analysis analysis = analyse(loadStudy(folder.path()));
        for (int i = 1; i < 3; ++i) {
            const Estimate& found = analysis.conditions[i].ratings[1].estimate;
            qInfo("DMOS %.1f (%.1f to %.1f)", found.value, found.low, found.high);
            QVERIFY(found.low < 100 - 20 * i && found.high > 100 - 20 * i && found.error < 5);
        }
        QCOMPARE(std::ranges::count(analysis.raters, 1, &RaterCheck::failedChecks), 1);
    }

    void aComparisonPlaysInSequence() {
        const test::Scratch folder;
        Design design = smallDesign(2, 1);
        design.method = Method::Comparison;
        design.presentation = Presentation::Sequence;
        design.replayLimit = 99;
        design.scales = templateNamed("comparison").scales;
        makeStudy(folder.path(), design);
        Visitor visitor{Session(folder.path())};
        QVERIFY(visitor.begin().contains("Slightly worse"));
        for (int round = 0; round < 2; ++round) {
            const Trial trial = visitor.seenTrial();
            QCOMPARE(visitor.player().pictureRect().width(), design.width);
            // The other condition is two points worse than the reference, in whichever order they come.
            if (trial.left == 0) visitor.go({Qt::Key_3, Qt::Key_Minus, enter});
            if (trial.left == 1) QVERIFY(clickSoon(visitor.window, "+2") && !visitor.click("Confirm").isEmpty());
        }
        QCOMPARE(analyse(loadStudy(folder.path())).conditions[1].ratings[0].estimate.value, -2.0);
    }

    void everyLanguageFitsAndStoppingAsksAboutSickness_data() {
        QTest::addColumn<QString>("language");
        for (const char* language : {"en", "de", "es", "fr", "zh", "ar"}) QTest::newRow(language) << language;
    }

    void everyLanguageFitsAndStoppingAsksAboutSickness() {
        QFETCH(QString, language);
        const test::Scratch folder;
        Design design = smallDesign();
        design.scales = {templateNamed("degradation").scales[0], templateNamed("comparison").scales[0],
                         design.scales[1]};
        design.scales[2].slider = true;
        design.blocks = {sicknessQuestionnaire("en")};
        design.language = language.toStdString();
        translateTemplateTexts(design);
        if (language == "ar") {
            for (const std::string& key : phraseKeys()) {
                const QString english = QString::fromStdString(shippedPhrase(key, "en"));
                design.wording[key] = english.contains("%2")   ? "السؤال %1 من %2"
                                      : english.contains("%1") ? "رمزك هو %1."
                                                               : "نص للتجربة فقط، وهو طويل";
            }
            design.wording["not_shown"] = "لم يعرض";
            design.scales[0].labels = "سيئ جدا\nسيئ\nمقبول\nجيد\n" + std::string(60, 'W');
            design.title = design.consent = design.scales[1].question = std::string(150, 'W');
        }
        makeStudy(folder.path(), design);
        Visitor visitor(Session(folder.path()), {}, {1280, 720});
        QString everything;
        const auto inspect = [&](const char* name) {
            verifyFits(visitor);
            everything += visitor.text();
            test::keepScreenshot(visitor.window, QString("study-%1-%2").arg(name, language));
        };
        inspect("consent");
        visitor.go({tab, enter});
        for (int item = 0; item < 15; ++item) visitor.press(Qt::Key_1);
        QVERIFY(!buttonIn(visitor.window, phrase(design, "next")) || language == "ar");
        inspect("grid");
        visitor.go({Qt::Key_2, enter});
        visitor.go({enter});
        visitor.press(Qt::Key_Left);
        for (const int key : {Qt::Key_1, Qt::Key_2, Qt::Key_7}) visitor.press(key);
        inspect("trial");
        const QList<QAbstractButton*> sides =
            visitor.window.findChild<QWidget*>("choices")->findChildren<QAbstractButton*>();
        QVERIFY(sides[0]->isChecked() && sides[0]->x() < sides[1]->x());
        QCOMPARE(rowsOf(visitor).back()->isRightToLeft(), language == "ar");
        visitor.go({escape});
        inspect("pause");
        visitor.go({tab, enter});
        visitor.go({Qt::Key_4, Qt::Key_Down, Qt::Key_3, enter});
        inspect("end");
        QCOMPARE(everything.contains(
                     QRegularExpression("\\b(Enter (chooses|confirms)|Next|Confirm|Left|Paused|Thank|Study)\\b")),
                 language == "en");

        const Replies replies = loadStudy(folder.path()).participants.at(0).replies;
        const std::vector<std::string> options = linesOf(design.blocks[0].options);
        QVERIFY(replies.at(15) == options[1] && replies.at(16) == options[3] && replies.at(17).empty() &&
                replies.at(18) == options[2]);
    }
};

SIGHTLINE_TEST(ParticipantMethodsTest)

}  // namespace sightline::study

#include "participant_methods_test.moc"
