#include "widgets/study/participant/participant_window.h"

#include <QLabel>
#include <QSignalSpy>

#include "study/analysis/analysis.h"
#include "study/analysis/simulation.h"
#include "study/clips/recipe.h"
#include "tests/study/small_study.h"
#include "tests/widgets/study/visitor.h"

namespace sightline::study {

class ParticipantWindowTest : public QObject {
    Q_OBJECT

private slots:
    void theAnalysisRecoversPlantedPreferences() {
        const test::Scratch folder;
        Design design = smallDesign();
        design.replayLimit = 99;
        makeStudy(folder.path(), design);
        const SimulationSettings planted = {14, {0, -1.5, 1.5}, 0.2};
        std::vector<std::vector<Answer>> meant;
        for (int person = 0; person < planted.participants; ++person) {
            SimulatedRater rater(design, planted, person);
            Visitor visitor{Session(folder.path())};
            visitor.go({tab, enter});
            QString page = visitor.go({enter});
            meant.emplace_back();
            while (page.contains("Trial")) {
                const Answer answer = meant.back().emplace_back(rater.answer(visitor.seenTrial()));
                page = visitor.go({answer.side == Side::Left ? Qt::Key_Left : Qt::Key_Right,
                                   Qt::Key_0 + int(answer.ratings[0]), Qt::Key_0 + int(answer.ratings[1]), enter});
            }
            QVERIFY(page.contains(QString::fromStdString(visitor.window.session().code())));
            QVERIFY(!visitor.sawClipsOutOfStep);
        }

        const Study study = loadStudy(folder.path());
        for (int person = 0; person < planted.participants; ++person) {
            QCOMPARE(meant[person].size(), 12U);
            for (int i = 0; i < 12; ++i) {
                const Answer& stored = study.participants[person].answers.at(i);
                const Answer& given = meant[person][i];
                QVERIFY(stored.trial == given.trial && stored.side == given.side && stored.ratings == given.ratings);
            }
        }
        const Analysis analysis = analyse(study);
        for (int i = 0; i < 3; ++i) {
            const Estimate& score = analysis.bradleyTerry.scores[i];
            QVERIFY(score.low < planted.scores[i] && planted.scores[i] < score.high && score.high - score.low < 1.6);
        }
        for (const Comparison& each : analysis.comparisons) {
            QVERIFY(each.adjustedP < 0.05);
            QCOMPARE(each.forFirst > each.forSecond, planted.scores[each.first] > planted.scores[each.second]);
        }
    }

    void aWholeSessionNeedsOnlyTheKeyboard() {
        const test::Scratch folder;
        Design design = smallDesign(2, 1);
        design.method = Method::Ratings;
        design.practiceTrials = 1;
        design.breakEvery = 2;
        design.replayLimit = 1;
        design.questions = {{"hand", "<b>Hand?</b>", QuestionKind::Choice, "Left\nRight", Moment::Before, true},
                            {"eye", "Eye?", QuestionKind::Number, ""},
                            {"skip", "Skip?", QuestionKind::Text, ""},
                            {"note", "Note?", QuestionKind::Text, "", Moment::After}};
        makeStudy(folder.path(), design);
        Visitor visitor(Session(folder.path()), "4711");
        visitor.press(enter);
        QVERIFY(visitor.go({tab, enter}).contains("<b>Hand?</b>"));
        QVERIFY(!buttonIn(visitor.window, "Skip") && !buttonIn(visitor.window, "Next"));
        visitor.go({Qt::Key_Down, Qt::Key_Down, enter});
        visitor.type("-250");
        QVERIFY(!buttonIn(visitor.window, "Next") && visitor.text().contains("At least 0"));
        QVERIFY(visitor.click("Back").contains("Hand?"));
        visitor.go({enter});
        visitor.type("x0,8");
        QVERIFY(visitor.go({escape}).contains("Paused"));
        visitor.go({enter});
        visitor.go({enter});
        QVERIFY(visitor.go({tab, enter}).contains("What to do"));
        QVERIFY(visitor.go({enter}).contains("Practice 1 of 1"));
        QVERIFY(visitor.go({Qt::Key_1, Qt::Key_1, enter}).contains("That was the practice"));

        QVERIFY(visitor.go({enter}).contains("Trial 1 of 4"));
        for (const int key : {int(Qt::Key_2), enter}) visitor.press(key);
        QTest::qWait(120);
        QVERIFY(visitor.go({Qt::Key_R}).contains("Trial 1 of 4"));
        QVERIFY(!buttonIn(visitor.window, "Watch again"));
        visitor.go({Qt::Key_5, enter});
        QVERIFY(visitor.go({Qt::Key_3, Qt::Key_3, Qt::Key_Up, Qt::Key_4, enter}).contains("break"));
        visitor.go({enter});
        visitor.go({Qt::Key_1, Qt::Key_1, enter});
        QVERIFY(visitor.go({Qt::Key_1, Qt::Key_1, enter}).contains("Note?"));
        visitor.type("fine");
        QVERIFY(visitor.go({tab, enter}).contains("Thank you"));

        QVERIFY(!visitor.window.close());
        visitor.type("1234\r");
        QVERIFY(visitor.window.isVisible());
        visitor.type("4711\r");
        QVERIFY(!visitor.window.isVisible());

        const Participant stored = loadStudy(folder.path()).participants.at(0);
        QVERIFY(hasFinished(stored, design));
        QVERIFY(stored.replies == (Replies{{0, "Right"}, {1, "0.8"}, {2, ""}, {3, "fine"}}));
        QVERIFY(stored.answers[1].ratings == (std::array{2.0, 5.0, 0.0, 0.0}));
        QVERIFY(stored.answers[2].ratings == (std::array{4.0, 3.0, 0.0, 0.0}));
        QCOMPARE(stored.answers[1].replays, 1);
        QCOMPARE(stored.answers[1].frames, 6);
        QVERIFY(stored.answers[1].responseMs >= 100);
    }

    void decliningStoppingResumingAndErasing() {
        const test::Scratch folder;
        makeStudy(folder.path(), smallDesign());
        QVERIFY(Visitor(Session(folder.path())).go({tab, tab, enter}).contains("Nothing has been stored"));
        QVERIFY(!isFrozen(folder.path()));

        const std::string code = takePart(folder.path(), 4);
        {
            Visitor visitor{Session(folder.path(), code)};
            QVERIFY(visitor.text().contains("Welcome back"));
            QVERIFY(visitor.go({enter, escape}).contains("Paused"));
            QVERIFY(visitor.go({enter}).contains("Trial 5 of 12"));
            visitor.go({escape});
            QVERIFY(visitor.go({tab, enter}).contains("Thank you"));
        }
        Visitor visitor{Session(folder.path(), code)};
        QVERIFY(visitor.go({enter}).contains("Trial 5 of 12"));
        visitor.go({escape});
        visitor.go({tab, tab, enter});
        QVERIFY(visitor.go({tab, enter}).contains("have been erased"));
        QVERIFY(loadStudy(folder.path()).participants.empty());
    }

    void troubleHoldsTheSessionUntilItIsMended() {
        const test::Scratch scratch;
        const std::filesystem::path folder = scratch / "study";
        makeStudy(folder, smallDesign());
        Visitor visitor{Session(folder, takePart(folder, 0))};
        std::filesystem::rename(clipsFolder(folder), scratch / "clips");
        QVERIFY(visitor.go({enter}).contains("cannot be played"));
        std::filesystem::rename(scratch / "clips", clipsFolder(folder));
        visitor.go({enter});
        std::filesystem::rename(folder, scratch / "away");
        QVERIFY(visitor.go({Qt::Key_Right, Qt::Key_2, Qt::Key_3, enter}).contains("could not be saved"));
        std::filesystem::rename(scratch / "away", folder);
        QVERIFY(visitor.go({enter}).contains("Trial 2 of 12"));
        QCOMPARE(loadStudy(folder).participants[0].answers.size(), 1U);
        QCOMPARE(loadStudy(folder).participants[0].answers[0].ratings[1], 3);
    }

    void longPagesScrollAndLeaveTheWindowAlone() {
        const test::Scratch folder;
        Design design = smallDesign();
        while (design.consent.size() < 8000) design.consent += design.consent;
        design.scales.resize(maxScales, design.scales[0]);
        for (Scale& scale : design.scales) scale = {std::to_string(&scale - design.scales.data()), design.instructions};
        makeStudy(folder.path(), design);
        Visitor visitor{Session(folder.path())};
        visitor.go({tab, enter});
        visitor.go({enter});
        QTest::qWait(50);
        QCOMPARE(visitor.window.findChild<ClipPlayer*>()->size(), QSize(960, 600));
        const QWidget* lastScale = visitor.window.findChildren<QFrame*>("ask").back();
        QVERIFY(lastScale->visibleRegion().isEmpty());
        for (const int key : {Qt::Key_Left, Qt::Key_1, Qt::Key_2, Qt::Key_3}) visitor.press(key);
        QVERIFY(!lastScale->visibleRegion().isEmpty());
        QVERIFY(visitor.go({Qt::Key_4, enter}).contains("Trial 2"));
    }

    void aSecondPressDoesNotReachTheNextPage() {
        const test::Scratch folder;
        makeStudy(folder.path(), smallDesign());
        Visitor visitor{Session(folder.path())};
        visitor.window.guard().setDuration(PressGuard::usualMs);
        const auto settle = [] { QTest::qWait(PressGuard::usualMs + 100); };
        const auto twice = [&](const std::function<void()>& press) {
            QObject::connect(
                &visitor.window, &ParticipantWindow::pageShown, this, [&] { QTimer::singleShot(150, this, press); },
                Qt::SingleShotConnection);
            press();
            settle();
            settle();
        };
        visitor.press(tab);
        twice([&] { visitor.press(enter); });
        QTRY_VERIFY(visitor.text().contains("What to do"));
        visitor.go({escape});
        settle();
        // The second click lands on the very button that erases.
        twice([&] {
            const QAbstractButton* first = buttonIn(visitor.window, "Stop and erase my answers");
            clickAt(first != nullptr ? *first : *buttonIn(visitor.window, "Yes, erase"));
        });
        QVERIFY(visitor.text().contains("Erase your answers?") && isFrozen(folder.path()));
        QVERIFY(visitor.click("Yes, erase").contains("have been erased"));
    }

    void aShowingThatWasNeverDrawnIsRepeated() {
        const test::Scratch folder;
        Design design = smallDesign(2, 1);
        design.gapSeconds = 0.1;
        design.replayLimit = 0;
        makeStudy(folder.path(), design);
        Visitor visitor{Session(folder.path(), takePart(folder.path(), 0))};
        visitor.patient = false;
        // As a window system does with a window that it does not show.
        visitor.player().setUpdatesEnabled(false);
        QVERIFY(visitor.go({enter}).contains("could not be shown"));
        visitor.player().setUpdatesEnabled(true);
        visitor.patient = true;
        QVERIFY(visitor.go({enter}).contains("Trial 1"));
        visitor.go({Qt::Key_Left, Qt::Key_1, Qt::Key_1, enter});
        const Answer answer = loadStudy(folder.path()).participants[0].answers.at(0);
        QVERIFY(answer.wasSeen() && answer.frames == 3 && answer.replays == 0);
    }

    void anotherWindowInFrontPausesTheClip() {
        const test::Scratch folder;
        Design design = smallDesign(2, 1);
        design.gapSeconds = 10;
        makeStudy(folder.path(), design);
        Visitor visitor{Session(folder.path(), takePart(folder.path(), 0))};
        visitor.press(enter);
        QWidget other;
        other.show();
        QVERIFY(visitor.after([&] { other.activateWindow(); }).contains("Paused"));
    }

    void aStallIsCountedAsDroppedFrames() {
        const test::Scratch folder;
        Design design = smallDesign(2, 1);
        design.clipSeconds = 1;
        design.gapSeconds = 0.2;
        makeStudy(folder.path(), design);
        Visitor visitor{Session(folder.path(), takePart(folder.path(), 0))};
        auto* player = visitor.window.findChild<ClipPlayer*>();
        const QSignalSpy drawn(player, &ClipPlayer::frameDrawn);
        QElapsedTimer clock;
        qint64 gapMs = 0;
        const auto stall = [&] {
            gapMs = clock.elapsed();
            QTest::qSleep(200);
        };
        connect(player, &ClipPlayer::frameDrawn, this, stall, Qt::SingleShotConnection);
        clock.start();
        visitor.go({enter});
        visitor.go({Qt::Key_Left, Qt::Key_1, Qt::Key_1, enter});
        const Answer answer = loadStudy(folder.path()).participants[0].answers.at(0);
        QVERIFY(gapMs >= 200);
        QCOMPARE(answer.frames, 100);
        // Of the 19 frames that pass in the stall, the newest decoded one may still be drawn late.
        QVERIFY(answer.dropped >= 18);
        QCOMPARE(answer.frames - answer.dropped + player->showing().drawn, drawn.size());
    }
};

SIGHTLINE_TEST(ParticipantWindowTest)

}  // namespace sightline::study

#include "participant_window_test.moc"
