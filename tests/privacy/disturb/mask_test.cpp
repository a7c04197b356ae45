#include "privacy/disturb/mask.h"

#include "core/arithmetic/random.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/recording/synthetic_walker.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

Trajectory masked(const Trajectory& truth, std::uint64_t seed = 1, double strength = 1) {
    DisturbSettings settings;
    settings.seed = seed;
    settings.strength = strength;
    return disturbRecording(makeRecording("walk", truth), settings, {}).trajectory;
}

Trajectory lifted(Trajectory walk, const std::function<double(double time)>& lift) {
    for (Sample& sample : walk.samples) {
        for (std::optional<Pose>& pose : sample.poses) pose->position.y() += lift(sample.time);
    }
    return walk;
}

double meanReleasedHeight(const Trajectory& walk) {
    constexpr int seeds = 40;
    double mean = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        const Trajectory released = masked(walk, seed);
        mean += medianHeadPosition({&released}).y() / seeds;
    }
    return mean;
}

}  // namespace

class MaskTest : public QObject {
    Q_OBJECT

private slots:
    void keepsTheHeadWithinItsLimitWhateverTheMotion() {
        Random random(5);
        for (int trial = 0; trial < 60; ++trial) {
            Trajectory wild;
            Pose head{{0, random.uniform(-30, 30), 0}, Eigen::Quaterniond::Identity()};
            const double violence = std::pow(10, random.uniform(-3, 1));
            for (double time = 0; wild.samples.size() < 300;
                 time += random.chance(0.02) ? 1e4 : 0.02 * random.below(3)) {
                head.position += violence * Eigen::Vector3d(random.normal(), random.normal(), random.normal());
                head.orientation *= toOrientation({40 * violence * random.normal(), 40 * violence * random.normal(),
                                                   40 * violence * random.normal()});
                wild.samples.push_back({time, {head, head, {}}});
            }
            const double strength = random.uniform(0.1, 4);
            const HeadErrorLimit limit = maskHeadErrorLimit(strength);
            const Trajectory released = masked(wild, trial, strength);
            for (std::size_t i = 0; i < wild.samples.size(); ++i) {
                const Pose& truth = *wild.samples[i].poses[Head];
                const Pose& shown = *released.samples[i].poses[Head];
                QVERIFY((truth.position - shown.position).norm() <= limit.metres + 1e-9);
                QVERIFY(degrees(truth.orientation.angularDistance(shown.orientation)) <= limit.degrees + 1e-4);
                QVERIFY(released.samples[i].poses[LeftHand]->position.allFinite());
            }
        }
    }

    void releasesTheSameMotionWhateverTheTremorAndTheGaps() {
        Trajectory still;
        for (int i = 0; i < 500; ++i)
            still.samples.push_back({0.02 * i, {Pose{{0, 1.58, 0}, toOrientation({0, -7, 0})}, {}, {}}});
        Trajectory trembling = still;
        Random random(2);
        for (Sample& sample : std::span(trembling.samples).subspan(1)) {
            sample.poses[Head]->position += 0.003 * Eigen::Vector3d(random.uniform(-1, 1), random.uniform(-1, 1), 0);
            if (random.chance(0.2)) sample.poses[Head].reset();
        }
        // A tremor can tip a goal that is at the very edge of its tolerance, and the limit may be met.
        int identical = 0;
        for (int seed = 0; seed < 20; ++seed)
            identical += masked(still, seed).samples == masked(trembling, seed).samples ? 1 : 0;
        QVERIFY2(identical >= 12, std::to_string(identical).c_str());
    }

    void showsAHandFromTheStartAndThroughItsGaps() {
        Trajectory walk = syntheticWalk(20);
        for (Sample& sample : walk.samples) {
            if (sample.time < 5 || sample.time > 10) sample.poses[LeftHand].reset();
        }
        for (const Sample& sample : masked(walk).samples)
            QVERIFY((sample.poses[LeftHand].value().position - sample.poses[Head]->position).norm() < 1.5);
    }

    void hidesAnAdultsHeightAndKeepsACrouch() {
        const Trajectory walk = syntheticWalk(10);
        QCOMPARE_NEAR(meanReleasedHeight(lifted(walk, [](double) { return 0.15; })),
                      meanReleasedHeight(lifted(walk, [](double) { return -0.15; })), 0.012);
        const Trajectory released =
            masked(lifted(walk, [](double time) { return -0.7 * std::clamp(time - 5, 0.0, 1.0); }));
        QCOMPARE_NEAR(poseAt(released, Head, 4)->position.y() - poseAt(released, Head, 9)->position.y(), 0.67, 0.1);
    }

    void needsNoFloorToBeSane_data() {
        QTest::addColumn<double>("firstLift");
        QTest::addColumn<double>("lift");
        QTest::newRow("a child") << -0.65 << -0.65;
        QTest::newRow("seated") << -0.4 << -0.4;
        QTest::newRow("starts on a desk") << -0.83 << 0.0;
        QTest::newRow("a floor at 0.5 m") << 0.5 << 0.5;
        QTest::newRow("a floor at -1.6 m") << -1.6 << -1.6;
    }

    void needsNoFloorToBeSane() {
        QFETCH(double, firstLift);
        QFETCH(double, lift);
        const Trajectory walk = lifted(syntheticWalk(30), [&](double time) { return time < 3 ? firstLift : lift; });
        QCOMPARE_NEAR(meanReleasedHeight(walk), medianHeadPosition({&walk}).y(), 0.25);
        QVERIFY(*measureCost(walk, masked(walk)).handOffset < 0.3);
    }

    void costsTheSameAtAnyRate() {
        const Trajectory walk = syntheticWalk(60, 4);
        Trajectory uneven = walk;
        Random random(1);
        std::erase_if(uneven.samples, [&](const Sample& sample) { return sample.time > 0 && random.chance(0.5); });
        QCOMPARE_NEAR(*measureCost(uneven, masked(uneven)).headOffset, *measureCost(walk, masked(walk)).headOffset,
                      0.02);
    }

    void keepsToItsCostsOnRealRecordings() {
        REQUIRE_SHARED_DATA("trajectories");
        const Dataset real = readDataset(test::allRealRecordings());
        DisturbSettings mask;
        mask.seed = 1;
        const DisturbanceCost cost = measureCost(real, disturbDataset(real, mask));
        QVERIFY(*cost.headOffset <= 0.15 && *cost.headTurnDeg <= 17);
        QVERIFY(*cost.handOffset <= 0.20 && *cost.handTurnDeg <= 25);
    }
};

SIGHTLINE_TEST(MaskTest)

}  // namespace sightline

#include "mask_test.moc"
