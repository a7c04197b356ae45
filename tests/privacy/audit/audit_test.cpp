#include "privacy/audit/audit.h"

#include <fmt/format.h>

#include <barrier>
#include <thread>

#include "core/arithmetic/random.h"
#include "core/files/json.h"
#include "core/process/parallel.h"
#include "privacy/audit/attributes.h"
#include "privacy/audit/audit_report.h"
#include "privacy/audit/verdicts.h"
#include "privacy/recording/synthetic_walker.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

const AuditSettings brief{.seeds = 2, .quick = true, .rehearsals = 3};

/// Everyone has the same body and habits.
Dataset clones(int people, int sessions) {
    Dataset dataset = syntheticPopulation(people, sessions, 1);
    for (std::size_t i = 0; i < dataset.recordings.size(); ++i)
        dataset.recordings[i].trajectory = syntheticWalk(25, 0, i);
    return dataset;
}

double rateBy(const AuditResult& result, const std::string& attacker) {
    const auto found = std::ranges::find(result.attackers, attacker, &AttackerResult::name);
    return found == result.attackers.end() ? unknown : found->rate.value;
}

}  // namespace

class AuditTest : public QObject {
    Q_OBJECT

private slots:
    void findsHabitsAndInventsNone() {
        const Dataset distinct = syntheticPopulation(10, 3, 25);
        const AuditResult found = audit({recordingSetOf(distinct)});
        QCOMPARE_NEAR(found.chance, 0.1, 1e-9);
        for (const char* attacker : {"profile", "head", "embedding", "linear", "forest", "neural"})
            QVERIFY2(rateBy(found, attacker) > 0.4, attacker);
        QVERIFY(rateBy(found, "timing") < 0.2);
        QVERIFY(found.strongest().openSetRate > 0.3 && found.strongest().openSetRate <= found.strongest().rate.value);
        const Dataset alike = clones(10, 3);
        const AuditResult none = audit({recordingSetOf(alike)}, brief);
        QVERIFY(none.strongest().rate.low < 0.2 && none.strongest().equalErrorRate > 0.3);
    }

    void namesPeopleByTheirClocksAndGapsAlone() {
        Dataset dataset = clones(8, 2);
        Random random(1);
        for (Recording& recording : dataset.recordings) {
            for (Sample& sample : recording.trajectory.samples) {
                const int person = std::stoi(recording.person);
                if (random.chance(0.2 * (person % 4))) sample.poses[LeftHand].reset();
                sample.time *= person < 4 ? 1 : 1.2;
            }
        }
        QVERIFY(rateBy(audit({recordingSetOf(dataset)}, brief), "timing") > 0.9);
    }

    void informedAttackerLearnsThroughADefenceThatFoolsTheOblivious() {
        const Dataset dataset = syntheticPopulation(10, 3, 25);
        const DefenceFunction asTheNextPerson = [](const Recording& raw, std::uint64_t /*seed*/) {
            return syntheticWalk(25, (std::stoi(raw.person) + 1) % 10, raw.scene.back());
        };
        const AuditResult result = audit({recordingSetOf(dataset), asTheNextPerson}, brief);
        QVERIFY2(rateBy(result, "informed") > rateBy(result, "oblivious") + 0.7, toText(toJson(result)).c_str());
    }

    void measuresAgreeWithClosedForms() {
        // Right claims score two deviations above wrong ones, so both errors meet at Φ(−1).
        Random random(3);
        Verdicts verdicts;
        for (int person = 0; person < 4000; ++person) {
            verdicts.recordings.push_back({.person = person,
                                           .named = person % 4 == 0 ? person : -1,
                                           .choices = 10,
                                           .truthScore = static_cast<float>(2 + random.normal())});
            ++verdicts.wrongClaims[Verdicts::scoreBin(static_cast<float>(random.normal()))];
        }
        const AttackerResult result = summariseAttacker(auditAttackers()[0], {verdicts});
        QCOMPARE_NEAR(result.equalErrorRate, 0.1587, 0.012);
        QCOMPARE(result.rate.value, 0.25);
        QCOMPARE_NEAR(result.rate.high - result.rate.low, 2 * 1.96 * std::sqrt(0.25 * 0.75 / 4000), 0.003);
    }

    void isTheSameOnAnyThreadsAndRanks() {
        const Dataset dataset = syntheticPopulation(6, 2, 15);
        const AuditCase subject{.raw = recordingSetOf(dataset), .defence = defenceOf({}), .keepWindows = true};
        const auto report = [](const AuditCase& own) {
            const AuditResult result = audit(own, brief);
            return attackerTable({{"mask", result}}).contents() + windowTable(result).contents();
        };
        setThreadLimit(1);
        const std::string alone = report(subject);
        setThreadLimit(0);
        std::vector<std::string> board(2);
        std::array<std::string, 2> reports;
        std::barrier meeting(2);
        const auto runRank = [&](int rank) {
            AuditCase own = subject;
            own.cluster = {rank, 2, [&](const std::string& bytes) {
                               board[rank] = bytes;
                               meeting.arrive_and_wait();
                               std::vector<std::string> all = board;
                               meeting.arrive_and_wait();
                               return all;
                           }};
            reports[rank] = report(own);
        };
        std::thread other(runRank, 1);
        runRank(0);
        other.join();
        QVERIFY(reports[0] == alone && reports[1] == alone);
    }

    void splitsManyPeopleIntoLineupsAndSaysSo() {
        const Dataset dataset = syntheticPopulation(12, 2, 12);
        const AuditResult result = audit({recordingSetOf(dataset)}, {.quick = true, .lineup = 4});
        QCOMPARE_NEAR(result.chance, 0.25, 1e-9);
        QCOMPARE(result.strongest().answers.size(), 24);
        QVERIFY(result.notes.at(0).find("3 groups") != std::string::npos);
    }

    void saysWhatCannotBeHad() {
        const Dataset once = syntheticPopulation(4, 1, 12);
        QVERIFY_REFUSED(audit({recordingSetOf(once)}), "two sessions");
        const Dataset twice = syntheticPopulation(4, 2, 12);
        const AuditResult result = audit({recordingSetOf(twice), {}, recordingSetOf(twice)}, brief);
        QVERIFY(result.notes.at(0).find("informed attacker") != std::string::npos);
        const Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, audit({recordingSetOf(twice)}, brief, progress));
    }

    void infersAttributesOfStrangersOnlyWhereMotionShowsThem() {
        const test::Scratch scratch;
        std::string table = "Participant data\nParticipant ID;Height;Tall;Coin\n";
        Random random(1);
        for (int person = 0; person < 40; ++person) {
            table +=
                fmt::format("{};{:.2f};{};{}\n", person, syntheticStature(person),
                            syntheticStature(person) > 1.69 ? "yes" : "no", random.chance(0.5) ? "heads" : "tails");
        }
        writeFileAtomically(scratch / "people.csv", table);
        const Dataset dataset = syntheticPopulation(40, 2, 12);
        const auto results = inferAttributes(audit({recordingSetOf(dataset)}, {.attackers = {"embedding"}}),
                                             readPersonTable(scratch / "people.csv"));
        QCOMPARE(results.size(), 3);
        QVERIFY(results[0].isNumber && results[0].score < results[0].blind / 3);
        QVERIFY(results[1].score > 0.85 && results[2].score < 0.75);
    }

    void writesUsersTextAsTextInLatex() {
        const Dataset dataset = syntheticPopulation(3, 2, 12);
        const std::string latex = latexTable({{"50% \\input{x}", audit({recordingSetOf(dataset)}, brief)}});
        QVERIFY(latex.find(R"(50\% \texttt{\char92}input\{x\})") != std::string::npos);
    }

    void isStrongerThanTheIndependentProfileAttacker() {
        REQUIRE_SHARED_DATA("trajectories");
        // scikit-learn's discriminants and extra trees name 0.71 of these.
        QVERIFY(audit({openLabelled(test::allRealRecordings())}, {.attackers = {"profile"}}).strongest().rate.value >
                0.85);
    }
};

SIGHTLINE_TEST(AuditTest)

}  // namespace sightline

#include "audit_test.moc"
