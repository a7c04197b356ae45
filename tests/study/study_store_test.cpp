#include <QProcess>

#include "core/base/error.h"
#include "study/analysis/simulation.h"
#include "study/clips/recipe.h"
#include "study/store/rows.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"

namespace sightline::study {

class StudyStoreTest : public QObject {
    Q_OBJECT

    static void copyFolder(const std::filesystem::path& from, const std::filesystem::path& to) {
        std::filesystem::copy(from, to, std::filesystem::copy_options::recursive);
    }

    static bool anyFileHolds(const std::filesystem::path& folder, const std::string& text) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.is_regular_file() && readFile(entry, 64 * megabyte).find(text) != std::string::npos) return true;
        }
        return false;
    }

    static Design designWithQuestions() {
        Design design = smallDesign();
        design.questions = {{"first", "First?", QuestionKind::Text, "", Moment::Before},
                            {"last", "Last?", QuestionKind::Text, "", Moment::After}};
        return design;
    }

private slots:
    void resumesAtEveryStage() {
        const test::Scratch folder;
        makeStudy(folder.path(), designWithQuestions());
        Session first(folder.path());
        QCOMPARE(first.stage(), Session::Stage::Consent);
        QVERIFY(!isFrozen(folder.path()));
        first.consent();
        const auto again = [&] { return Session(folder.path(), first.code()); };
        QCOMPARE(again().stage(), Session::Stage::QuestionsBefore);
        const std::string awkward = "'); DROP TABLE answers; -- ü\n\"x\"";
        again().reply({{0, awkward}});
        const std::vector<Trial> order = trialOrder(first.design(), {});
        for (int i = 0; i < 12; ++i) {
            QVERIFY(again().trial() == order[i]);
            again().answer(numberedAnswer(i));
        }
        QCOMPARE(again().stage(), Session::Stage::QuestionsAfter);
        again().reply({{1, ""}});
        QCOMPARE(again().stage(), Session::Stage::Finished);
        QVERIFY(loadStudy(folder.path()).participants[0].replies == (Replies{{0, awkward}, {1, ""}}));
    }

    void nothingIsDoubledOrSkipped() {
        const test::Scratch folder;
        makeStudy(folder.path(), smallDesign());
        const std::string code = takePart(folder.path(), 2);
        const Answer last = loadStudy(folder.path()).participants[0].answers[1];
        saveAnswer(folder.path(), code, 1, last);
        QVERIFY_REFUSED(saveAnswer(folder.path(), code, 0, last), "another window");
        QVERIFY_REFUSED(saveAnswer(folder.path(), code, 3, last), "another window");
        QVERIFY_REFUSED(Session(folder.path(), code).answer({}), "is expected");
        QCOMPARE(loadStudy(folder.path()).participants[0].answers.size(), 2U);
    }

    void answersFreezeTheDesignButAPreviewDoesNot() {
        const test::Scratch scratch;
        Design design = smallDesign();
        makeStudy(scratch / "a", design);
        Session preview = Session::preview(scratch / "a");
        preview.consent();
        preview.answer(numberedAnswer(0));
        Session waiting(scratch / "a");
        design.consent = "Other terms";
        saveDesign(scratch / "a", design);
        QVERIFY_REFUSED(waiting.consent(), "changed meanwhile");
        takePart(scratch / "a", 1);
        QVERIFY_REFUSED(saveDesign(scratch / "a", smallDesign()), "frozen");

        duplicateStudy(scratch / "a", scratch / "b", {});
        saveDesign(scratch / "b", smallDesign());
        requireReady(scratch / "b");
        QVERIFY(loadStudy(scratch / "b").participants.empty());
        QVERIFY_REFUSED(merge(scratch / "a", scratch / "b"), "another study");
    }

    void withdrawalLeavesNoBytes() {
        const test::Scratch folder;
        Study study;
        study.design = designWithQuestions();
        createStudy(folder.path(), simulate(study, {.participants = 40, .scores = {}}));
        const std::string code = takePart(folder.path(), 12);
        std::string essay;
        while (essay.size() < 20'000) essay += "my private remark ";
        saveReplies(folder.path(), code, {{0, essay}, {1, "my private remark"}});
        takePart(folder.path(), 5);
        writeFileAtomically(resultsFolder(folder.path()) / "answers.csv", code);
        writeFileAtomically(resultsFolder(folder.path()) / "notes.txt", "the lab's own");
        std::vector<Participant> others = loadStudy(folder.path()).participants;
        const SeatId freed = others[40].seat;
        others.erase(others.begin() + 40);
        QVERIFY(anyFileHolds(folder.path(), "my private remark"));

        withdraw(folder.path(), QString::fromStdString(code).toLower().remove('-').toStdString());
        QVERIFY(!anyFileHolds(folder.path(), "private remark"));
        QVERIFY(!anyFileHolds(folder.path(), code));
        QVERIFY(anyFileHolds(folder.path(), "the lab's own"));
        QVERIFY(loadStudy(folder.path()).participants == others);
        QVERIFY(loadStudyFor(folder.path(), takePart(folder.path(), 0)).participants[0].seat == freed);
        withdraw(folder.path(), code);
        QVERIFY_REFUSED(withdraw(folder.path(), "ZZZZ-ZZZZ"), "no participant");
    }

    void copiesMerge() {
        const test::Scratch scratch;
        const std::filesystem::path main = scratch / "main";
        const std::filesystem::path lab = scratch / "lab";
        makeStudy(main, smallDesign());
        const std::string continues = takePart(main, 3);
        const std::string diverges = takePart(main, 3);
        const std::string leavesInLab = takePart(main, 3);
        const std::string leavesHere = takePart(main, 3);
        copyFolder(main, lab);
        takePart(main, 12);
        const std::string newcomer = takePart(lab, 12);
        Session(lab, continues).answer(numberedAnswer(3));
        Session(lab, diverges).answer(numberedAnswer(3));
        Session(main, diverges).answer(numberedAnswer(4));
        withdraw(lab, leavesInLab);
        withdraw(main, leavesHere);
        const std::string labBefore = readFile(databaseFile(lab), megabyte);

        const MergeResult result = merge(main, lab);
        QCOMPARE(result.added, 1);
        QCOMPARE(result.continued, 1);
        QCOMPARE(result.erased, 1);
        QCOMPARE(result.conflicts, std::vector{diverges});
        QVERIFY(readFile(databaseFile(lab), megabyte) == labBefore);
        QVERIFY(!anyFileHolds(main, leavesInLab) && !anyFileHolds(main, leavesHere));
        for (const std::string& code : {newcomer, continues}) {
            QVERIFY(loadStudyFor(main, code).participants == loadStudyFor(lab, code).participants);
        }
        QVERIFY(loadStudyFor(main, newcomer).participants[0].seat.station != 0);

        const std::vector<Participant> merged = loadStudy(main).participants;
        QCOMPARE(merged.size(), 4U);
        merge(main, lab);
        merge(main, main);
        QVERIFY(loadStudy(main).participants == merged);
        merge(lab, main);
        QVERIFY(!anyFileHolds(lab, leavesHere));
    }

    void copiesThatDriftedApartDoNotMerge() {
        const test::Scratch scratch;
        makeStudy(scratch / "a", smallDesign());
        copyFolder(scratch / "a", scratch / "edited");
        saveDesign(scratch / "edited", smallDesign(4));
        QVERIFY_REFUSED(merge(scratch / "a", scratch / "edited"), "design differs");
        copyFolder(scratch / "a", scratch / "rendered");
        Clip other = loadStudy(scratch / "a").clips[0];
        other.digest = "0";
        saveClip(scratch / "rendered", other);
        QVERIFY_REFUSED(merge(scratch / "a", scratch / "rendered"), "other clips");
    }

    void aStudyOfTheFirstReleaseIsMigratedOnlyByWriting() {
        const test::Scratch work;
        const std::filesystem::path archive = test::sourceFolder() / "tests/app/stored/version-1.tar.xz";
        QCOMPARE(QProcess::execute("tar", {"-xf", archive.c_str(), "-C", work.path().c_str()}), 0);
        const std::filesystem::path folder = work / "study-simulated";
        copyFolder(folder, work / "copy");
        const std::string bytes = readFile(databaseFile(folder), megabyte);
        std::vector<Participant> before = loadStudy(folder).participants;
        QVERIFY(before.size() > 2 && before[0].answers.at(0).ratings[1] >= 1);
        QVERIFY(readFile(databaseFile(folder), megabyte) == bytes);

        withdraw(folder, before.back().code);
        before.pop_back();
        QCOMPARE(Database(databaseFile(folder), Database::Access::Read).value("PRAGMA user_version").toInt(), 2);
        QVERIFY(loadStudy(folder).participants == before);
        QCOMPARE(merge(folder, work / "copy").added, 0);
        QCOMPARE(merge(work / "copy", folder).erased, 1);

        const std::filesystem::path rendered = work / "study-rendered";
        Design design = loadStudy(rendered).design;
        design.title = "Edited";
        saveDesign(rendered, design);
        requireReady(rendered);
        copyFolder(rendered, work / "edited");
        std::filesystem::remove(clipFile(work / "edited", loadStudy(rendered).clips[4].recipe));
        QCOMPARE(clipsToRender(work / "edited", loadStudy(work / "edited")), (std::vector{3, 4, 5}));
        Session session(rendered, takePart(rendered, 0));
        session.answer(SimulatedRater(design, {}, 0).answer(session.trial()));
        QCOMPARE(loadStudy(rendered).participants.at(0).answers.size(), 1U);
    }

    void stoppingKeepsTheClosingQuestions() {
        const test::Scratch folder;
        makeStudy(folder.path(), designWithQuestions());
        Session session(folder.path());
        session.consent({"Panel", 1920, 1080, 530, 60});
        session.reply({{0, "a"}});
        session.reply({{0, "b"}});
        session.stop();
        QCOMPARE(session.stage(), Session::Stage::QuestionsAfter);
        session.reply({{1, "sick"}});
        QCOMPARE(session.stage(), Session::Stage::Finished);
        const Participant stored = loadStudy(folder.path()).participants[0];
        QVERIFY(stored.replies == (Replies{{0, "b"}, {1, "sick"}}) && stored.display.widthMm == 530);
        QCOMPARE(Session(folder.path(), stored.code).stage(), Session::Stage::Trials);
    }

    void refusesWhatIsNotASoundStudy() {
        const test::Scratch scratch;
        QVERIFY_REFUSED(loadStudy(scratch.path()), "is not a study");
        QVERIFY(std::filesystem::is_empty(scratch.path()));
        writeFileAtomically(scratch / "text/study.sqlite", std::string(5000, 'x'));
        QVERIFY_REFUSED(loadStudy(scratch / "text"), "not a database");
        QVERIFY_REFUSED(createStudy(scratch / "text", smallDesign()), "is not empty");

        makeStudy(scratch / "sound", smallDesign());
        takePart(scratch / "sound", 4);
        int copies = 0;
        const auto loadAfter = [&](const char* change) {
            const std::filesystem::path folder = scratch / std::to_string(copies++);
            copyFolder(scratch / "sound", folder);
            Database database(databaseFile(folder), Database::Access::Write);
            database.run(change);
            database.commit();
            loadStudy(folder);
        };
        QVERIFY_REFUSED(loadAfter("PRAGMA user_version = 3"), "update Sightline");
        QVERIFY_REFUSED(loadAfter("UPDATE answers SET left_condition = 3"), "is damaged");
        QVERIFY_REFUSED(loadAfter("UPDATE answers SET ratings = '1 6'"), "is damaged");
        QVERIFY_REFUSED(loadAfter("DELETE FROM answers WHERE position = 1"), "lacks answer 2");
    }
};

SIGHTLINE_TEST(StudyStoreTest)

}  // namespace sightline::study

#include "study_store_test.moc"
