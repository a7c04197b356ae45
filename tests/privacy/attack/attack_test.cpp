#include "privacy/attack/attack.h"

#include <fmt/format.h>

#include <set>
#include <thread>

#include "core/process/parallel.h"
#include "privacy/attack/defence_trial.h"
#include "privacy/attack/height_inference.h"
#include "privacy/attack/heights_table.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/recording/synthetic_walker.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

AttackSettings by(const std::string& attacker) {
    AttackSettings settings;
    settings.attacker = attacker;
    return settings;
}

/// Everyone has the same body and habits.
Dataset lookAlikes(int people, int sessions) {
    Dataset dataset = syntheticPopulation(people, sessions, 1);
    for (std::size_t i = 0; i < dataset.recordings.size(); ++i)
        dataset.recordings[i].trajectory = syntheticWalk(20, 0, i);
    return dataset;
}

}  // namespace

class AttackTest : public QObject {
    Q_OBJECT

private slots:
    void noPoseIsInBothTrainingAndTest() {
        const Dataset dataset = syntheticPopulation(3, 7, 12);
        const Cohort cohort = makeCohort(dataset);
        for (const Protocol protocol : {Protocol::Within, Protocol::Across}) {
            const FoldPlan plan = planFolds(cohort, protocol);
            std::size_t tested = 0;
            for (const Fold& fold : plan.folds) {
                std::set<const Sample*> learned;
                for (const int i : fold.training)
                    learned.insert(plan.stretches[i].rows.begin(), plan.stretches[i].rows.end());
                for (const int i : fold.test) {
                    QVERIFY(std::ranges::none_of(plan.stretches[i].rows,
                                                 [&](const Sample* row) { return learned.contains(row); }));
                }
                tested += fold.test.size();
            }
            QCOMPARE(tested, protocol == Protocol::Within ? 5 * 21 : 21);
        }
    }

    void everyAttackerFindsHabitsAndInventsNone() {
        const Dataset distinct = syntheticPopulation(8, 3, 20);
        const Dataset alike = lookAlikes(8, 3);
        for (const Attacker& attacker : attackers()) {
            const ProtocolResult found = headlineRate(distinct, {}, by(attacker.name));
            QVERIFY2(found.window.low > 2 * found.chance, attacker.name.c_str());
            QCOMPARE_NEAR(found.window.value, 1.0 * found.confusion.trace() / found.confusion.sum(), 1e-9);
            QVERIFY2(headlineRate(alike, {}, by(attacker.name)).window.value < 0.25, attacker.name.c_str());
        }
    }

    void isTheSameAtAnyThreadCount() {
        const Dataset dataset = syntheticPopulation(4, 2, 10);
        for (const Attacker& attacker : attackers()) {
            setThreadLimit(1);
            const Eigen::MatrixXi alone = headlineRate(dataset, {}, by(attacker.name)).confusion;
            setThreadLimit(0);
            QVERIFY(alone == headlineRate(dataset, {}, by(attacker.name)).confusion);
        }
    }

    void ranksAPlantedFeatureFirst() {
        Dataset dataset = lookAlikes(4, 2);
        for (Recording& recording : dataset.recordings) {
            for (Sample& sample : recording.trajectory.samples) {
                for (std::optional<Pose>& pose : sample.poses) pose->position.y() += 0.08 * std::stoi(recording.person);
            }
        }
        AttackSettings settings;
        settings.details = true;
        QVERIFY(headlineRate(dataset, {}, settings).importance.at(0).first.starts_with("head position y"));
    }

    void saysWhatCannotBeHad() {
        const Dataset once = syntheticPopulation(3, 1, 20);
        const AttackResult result = Attack(once, {}).run(once);
        QVERIFY(result.within && !result.across);
        QVERIFY(result.notes.at(0).find("cannot be had") != std::string::npos);
        QVERIFY_REFUSED(headlineRate(syntheticPopulation(1, 3, 20)), "two people");
    }

    void takesHeadsAloneAndSessionsNamedByDate() {
        Dataset dataset = syntheticPopulation(6, 2, 20);
        for (Recording& recording : dataset.recordings) {
            recording.scene = recording.name;
            for (Sample& sample : recording.trajectory.samples)
                sample.poses[LeftHand] = sample.poses[RightHand] = std::nullopt;
        }
        const AttackResult result = Attack(dataset, {}).run(dataset);
        QCOMPARE(result.scenes.size(), 2);
        QVERIFY(result.across->window.value > 2 * result.across->chance);
    }

    void stopsWhenCancelled() {
        const Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, headlineRate(syntheticPopulation(2, 2, 5), progress));
    }

    void stopsCleanlyAtAnyMoment() {
        const Dataset dataset = syntheticPopulation(8, 3, 20);
        for (int milliseconds = 1; milliseconds < 40; milliseconds += 2) {
            const Progress progress;
            const std::jthread canceller([&] {
                std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
                progress.cancel();
            });
            QVERIFY_THROWS_EXCEPTION(Cancelled, for (;;) headlineRate(dataset, progress, {.details = true}));
        }
    }

    void averagesNoiseAwayButNotTheMask() {
        const test::Scratch scratch;
        std::string table = "Our people\nUser id;Height (cm)\n";
        for (int person = 0; person < 12; ++person)
            table += fmt::format("{};{:.0f}\n", person, 100 * syntheticStature(person));
        writeFileAtomically(scratch / "people.csv", table + "12.0;1,71-1,75\n");
        const auto heights = readHeights(scratch / "people.csv");
        QCOMPARE(heights.at("12"), 1.73);

        const Dataset dataset = syntheticPopulation(12, 2, 30);
        DisturbSettings settings;
        settings.seed = 1;
        const HeightResult masked = inferHeights(disturbDataset(dataset, settings), heights, by("linear"));
        QVERIFY(masked.averaged.error > 0.8 * masked.blind.error);
        settings.mechanism = "gaussian";
        settings.sigma = 0.3;
        const HeightResult noisy = inferHeights(disturbDataset(dataset, settings), heights, by("linear"));
        QVERIFY(noisy.onePose.error > 0.8 * noisy.blind.error);
        QVERIFY(noisy.averaged.error < 0.02);
    }

    void agreesWithScikitLearnOnRealRecordings() {
        REQUIRE_SHARED_DATA("trajectories");
        const Dataset real = readLabelledDataset(test::allRealRecordings());
        const AttackResult raw = Attack(real, {}).run(real);
        QCOMPARE_NEAR(raw.within->window.value, 0.84, 0.03);
        QCOMPARE_NEAR(raw.across->window.value, 0.31, 0.03);
        QCOMPARE_NEAR(raw.across->vote.value, 0.51, 0.03);
    }
};

SIGHTLINE_TEST(AttackTest)

}  // namespace sightline

#include "attack_test.moc"
