#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/arithmetic/random.h"
#include "core/base/stopwatch.h"
#include "study/store/rows.h"
#include "tests/study/small_study.h"
#include "tests/support/test.h"

namespace sightline::study {

class StudyDurabilityTest : public QObject {
    Q_OBJECT

    /// The number of answers that a child process has had confirmed. It is shared with the child.
    std::atomic<int>* confirmed_ = nullptr;

    /// The child exits with 0 if `work` returns true.
    static pid_t startChild(const std::function<bool()>& work) {
        const pid_t child = fork();
        if (child < 0) qFatal("cannot start a child process");
        if (child > 0) return child;
        try {
            _exit(work() ? 0 : 1);
        } catch (...) {
            _exit(2);
        }
    }

    static int statusOf(pid_t child) {
        int status = 0;
        waitpid(child, &status, 0);
        return status;
    }

    void answerOn(Session& session) const {
        while (session.stage() == Session::Stage::Trials) {
            session.answer(numberedAnswer(session.position()));
            *confirmed_ = session.position();
        }
    }

    /// The number of stored answers, or −1 if the file or any answer is not as it should be.
    static int soundAnswers(const std::filesystem::path& folder, const std::string& code) {
        const Study study = loadStudyFor(folder, code);
        const Participant& participant = study.participants.at(0);
        const std::vector<Trial> order = trialOrder(study.design, participant.seat);
        for (int i = 0; i < std::ssize(participant.answers); ++i) {
            Answer expected = numberedAnswer(i);
            expected.trial = order[i];
            if (participant.answers[i] != expected) return -1;
        }
        Database database(databaseFile(folder), Database::Access::Read);
        return database.value("PRAGMA integrity_check") == "ok" ? static_cast<int>(participant.answers.size()) : -1;
    }

private slots:
    void initTestCase() {
        void* shared = mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        QVERIFY(shared != MAP_FAILED);
        confirmed_ = new (shared) std::atomic<int>(0);
    }

    void hundredKillsLoseNoConfirmedAnswer() {
        const test::Scratch folder;
        createStudy(folder.path(), smallDesign(10, 20));
        std::string code;
        int stored = 0;
        int midWrite = 0;
        int total = 0;
        Random random(1);
        for (int kills = 0; kills < 100; ++kills) {
            if (kills % 10 == 0) {
                code = takePart(folder.path(), 0);
                stored = 0;
            }
            *confirmed_ = stored;
            const Stopwatch watch;
            const pid_t child = startChild([&] {
                Session session(folder.path(), code);
                answerOn(session);
                return false;
            });
            // After one answer, and anywhere in the time that one takes on this disk.
            while (*confirmed_ == stored && watch.seconds() < 30)
                std::this_thread::sleep_for(std::chrono::microseconds(200));
            std::this_thread::sleep_for(std::chrono::duration<double>(random.uniform() * watch.seconds()));
            kill(child, SIGKILL);
            QVERIFY(WIFSIGNALED(statusOf(child)));
            midWrite += std::filesystem::exists(databaseFile(folder.path()) += "-journal") ? 1 : 0;

            QVERIFY(*confirmed_ > stored);
            total -= stored;
            stored = soundAnswers(folder.path(), code);
            total += stored;
            // The kill may fall between the commit and the confirmation.
            QVERIFY(stored == *confirmed_ || stored == *confirmed_ + 1);
            QCOMPARE(Session(folder.path(), code).position(), stored);
        }
        qInfo("%d answers; %d of the kills fell inside a write", total, midWrite);
    }

    void aFullDiskLosesNothing_data() {
        QTest::addColumn<int>("bytesAllowed");
        for (const int bytes : {0, 5000, 20'000}) QTest::addRow("%d bytes", bytes) << bytes;
        QTest::newRow("the file cannot grow") << -1;
    }

    void aFullDiskLosesNothing() {
        QFETCH(int, bytesAllowed);
        const test::Scratch folder;
        createStudy(folder.path(), smallDesign(10, 20));
        const std::string code = takePart(folder.path(), 3);
        *confirmed_ = 3;
        const auto fillUp = [&](bool thenRetry) {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const rlimit full = {bytesAllowed < 0 ? file_size(databaseFile(folder.path())) : bytesAllowed,
                                 usual.rlim_max};
            Session session(folder.path(), code);
            signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &full);
            if (test::refusalOf([&] { answerOn(session); }).empty() || session.position() != *confirmed_) return false;
            setrlimit(RLIMIT_FSIZE, &usual);
            if (thenRetry) session.answer(numberedAnswer(session.position()));
            return true;
        };
        QCOMPARE(statusOf(startChild([&] { return fillUp(false); })), 0);
        QCOMPARE(soundAnswers(folder.path(), code), confirmed_->load());
        QCOMPARE(statusOf(startChild([&] { return fillUp(true); })), 0);
        QCOMPARE(soundAnswers(folder.path(), code), *confirmed_ + 1);
    }

    void sessionsShareAFolder() {
        const test::Scratch folder;
        createStudy(folder.path(), smallDesign());
        std::vector<pid_t> children(3);
        for (pid_t& child : children) child = startChild([&] { return !takePart(folder.path(), 12).empty(); });
        int failures = 0;
        for (const pid_t child : children) failures += statusOf(child) != 0 ? 1 : 0;
        QCOMPARE(failures, 0);
        const Study study = loadStudy(folder.path());
        for (int i = 0; i < 3; ++i) {
            QCOMPARE(study.participants.at(i).seat.number, i);
            QCOMPARE(soundAnswers(folder.path(), study.participants[i].code), 12);
        }
    }
};

SIGHTLINE_TEST(StudyDurabilityTest)

}  // namespace sightline::study

#include "study_durability_test.moc"
