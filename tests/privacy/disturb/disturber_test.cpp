#include "privacy/defence/disturb_dataset.h"

#include "core/arithmetic/random.h"
#include "privacy/defence/calibrate.h"
#include "privacy/defence/disturbance_cost.h"
#include "privacy/defence/privacy_budget.h"
#include "privacy/disturb/autoregressive.h"
#include "privacy/disturb/noise.h"
#include "privacy/recording/synthetic_walker.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

DisturbSettings seeded(const std::string& mechanism, std::uint64_t seed = 1) {
    DisturbSettings settings;
    settings.mechanism = mechanism;
    settings.seed = seed;
    settings.floor = 0;
    settings.orientations = true;
    return settings;
}

Trajectory changed(Trajectory trajectory, const std::function<void(Pose& pose, double time)>& change) {
    for (Sample& sample : trajectory.samples) {
        for (std::optional<Pose>& pose : sample.poses) {
            if (pose) change(*pose, sample.time);
        }
    }
    return trajectory;
}

double meanHeadHeight(const Trajectory& trajectory) {
    double sum = 0;
    for (const Sample& sample : trajectory.samples) sum += sample.poses[Head]->position.y();
    return sum / static_cast<double>(trajectory.samples.size());
}

/// The paper's equations, from the whole history each time, with opening poses that keep its epsilon.
double paperRelease(const Eigen::ArrayXd& past, double truth, double w, double b, double noise) {
    const Eigen::Index n = past.size();
    if (n < 2) return truth + noise / w;
    const Eigen::ArrayXd centred = past - past.mean();
    const double variance = std::max(centred.square().mean() - 2 * b * b, 0.0);
    const double lagged = (centred.head(n - 1) * centred.tail(n - 1)).sum() / centred.square().sum();
    const double g = std::clamp(lagged + 1.0 / n, -1.0, 1.0) * variance / (variance + 2 * b * b);
    return (1 - w) * (past.mean() * (1 - g) + g * past[n - 1]) + w * truth + noise;
}

}  // namespace

class DisturberTest : public QObject {
    Q_OBJECT

private slots:
    void isCausalAndRepeatsOnlyWithASeed() {
        const Trajectory walk = syntheticWalk(10);
        Trajectory start = walk;
        start.samples.resize(200);
        for (const MechanismKind& kind : mechanisms()) {
            DisturbSettings settings = seeded(kind.name);
            Trajectory whole = disturbTrajectory(walk, settings);
            whole.samples.resize(200);
            QVERIFY(whole.samples == disturbTrajectory(start, settings).samples);
            QVERIFY(whole.samples != disturbTrajectory(start, seeded(kind.name, 2)).samples);
            settings.seed.reset();
            QVERIFY(disturbTrajectory(start, settings).samples != disturbTrajectory(start, settings).samples);
        }
    }

    void passesNoTrueValueThroughAtTheStartOrAtGaps() {
        Trajectory walk = syntheticWalk(10);
        Random random(3);
        for (Sample& sample : walk.samples) {
            for (std::optional<Pose>& pose : sample.poses) {
                if (random.chance(0.3)) pose.reset();
            }
        }
        walk.samples[0].poses[Head].reset();
        for (const MechanismKind& kind : mechanisms()) {
            DisturbSettings settings = seeded(kind.name);
            settings.keepGaps = true;
            const Trajectory released = disturbTrajectory(walk, settings);
            for (std::size_t i = 0; i < walk.samples.size(); ++i) {
                for (const Device device : allDevices) {
                    const std::optional<Pose>& truth = walk.samples[i].poses[device];
                    const std::optional<Pose>& shown = released.samples[i].poses[device];
                    if (i > 20 || !truth) QCOMPARE(shown.has_value(), truth.has_value());
                    if (!shown) continue;
                    QVERIFY((shown->position - truth->position).cwiseAbs().minCoeff() > 0);
                    QCOMPARE(shown->orientation.angularDistance(truth->orientation) > 1e-9,
                             disturbsOrientations(seeded(kind.name)));
                }
            }
        }
    }

    void noiseIsChaCha20KeyedByBlake2b() {
        // From Python: hashlib.blake2b of the seed's eight bytes as the key, and RFC 8439's block function.
        Noise noise(1, {});
        QCOMPARE(noise.bits(), std::uint64_t{0x9c36b0116f34a45a});
        QVERIFY(Noise().bits() != Noise().bits());
    }

    void doesNotShowThatARowWasRepeated() {
        const Sample sample = syntheticWalk(1).samples[0];
        Disturber disturber(seeded("ar"));
        const Sample first = disturber.disturb(sample);
        QVERIFY(disturber.disturb(sample) != first);
    }

    void autoregressionKeepsItsEpsilonFromTheFirstPose() {
        const Trajectory moment{{{0, {Pose{{0, 1.6, 0}, {1, 0, 0, 0}}, {}, {}}}}, {}};
        double meanSize = 0;
        for (int seed = 0; seed < 4000; ++seed) {
            DisturbSettings settings = seeded("ar", seed);
            settings.epsilon = 1;
            settings.weight = 0.01;
            meanSize += std::abs(meanHeadHeight(disturbTrajectory(moment, settings)) - 1.6) / 4000;
        }
        // Laplace noise of scale sensitivity / epsilon.
        QCOMPARE_NEAR(meanSize, 1, 0.06);
    }

    void autoregressionCarriesNoTrueTurnForward() {
        // Two poses two degrees apart, on either side of half a turn from the start, and then the same poses.
        const auto lastYaw = [](double middle) {
            Trajectory turn;
            for (const double yaw : {0.0, 0.0, 0.0, middle, 0.0, 0.0, 0.0})
                turn.samples.push_back(
                    {turn.seconds() + 0.02, {Pose{{0, 1.6, 0}, toOrientation({yaw, 0, 0})}, {}, {}}});
            DisturbSettings settings = seeded("ar");
            settings.epsilon = 1e5;
            return disturbTrajectory(turn, settings);
        };
        const Trajectory left = lastYaw(179);
        const Trajectory right = lastYaw(-179);
        for (std::size_t i = 0; i < left.samples.size(); ++i)
            QVERIFY(degrees(left.samples[i].poses[Head]->orientation.angularDistance(
                        right.samples[i].poses[Head]->orientation)) < 2);
    }

    void staysSmoothWhileYawWrapsFarFromTheOrigin() {
        const Trajectory spinning = changed(syntheticWalk(30), [](Pose& pose, double time) {
            pose = {pose.position + Eigen::Vector3d(-725, 0, 1040), toOrientation({60 * time, -7, 0})};
            if (std::fmod(time, 1) < 0.5) pose.orientation.coeffs() *= -1;
        });
        for (const char* mechanism : {"mask", "ar"}) {
            DisturbSettings settings = seeded(mechanism);
            settings.epsilon = 200;
            const Trajectory released = disturbTrajectory(spinning, settings);
            for (std::size_t i = 1; i < released.samples.size(); ++i) {
                const Pose& now = *released.samples[i].poses[Head];
                QVERIFY(degrees(now.orientation.angularDistance(released.samples[i - 1].poses[Head]->orientation)) < 8);
            }
            QVERIFY(measureCost(spinning, released).headOffset.value() < 0.2);
        }
    }

    void autoregressionFollowsThePapersEquations() {
        Noise random(7, {});
        AutoregressiveAxis axis;
        Eigen::ArrayXd released(300);
        for (int t = 0; t < released.size(); ++t) {
            const double truth = 1040 + std::sin(0.03 * t);
            const double noise = random.laplace(0.05);
            released[t] = axis.release(truth, 0.3, 0.05, noise);
            QCOMPARE_NEAR(released[t], paperRelease(released.head(t), truth, 0.3, 0.05, noise), 1e-9);
        }
    }

    void noiseHasTheStatedSize() {
        const Dataset one = syntheticPopulation(1, 1, 200);
        // The mean length of three normal axes is σ √(8/π).
        QCOMPARE_NEAR(*measureCost(one, disturbDataset(one, seeded("gaussian"))).headOffset,
                      0.05 * std::sqrt(8 / std::numbers::pi), 0.001);

        DisturbSettings settings = seeded("ar");
        settings.weight = 1;
        settings.epsilon = 4;
        const Trajectory& walk = one.recordings[0].trajectory;
        const Trajectory released = disturbTrajectory(walk, settings);
        double meanSize = 0;
        for (std::size_t i = 0; i < walk.samples.size(); ++i) {
            meanSize +=
                std::abs(released.samples[i].poses[Head]->position.x() - walk.samples[i].poses[Head]->position.x()) /
                10'001;
        }
        QCOMPARE_NEAR(meanSize, 0.25, 0.01);
        QCOMPARE(largestPrivacyBudget(settings, one)->wholeRecording, 4.0 * 6 * 3 * 10'001);
        QVERIFY(!largestPrivacyBudget(seeded("mask"), one));
    }

    void metaGuardDrawsHeightsWithinItsBounds() {
        const Trajectory moment{{{0, {Pose{{0.3, 1.551, 0.3}, {1, 0, 0, 0}}, {}, {}}}}, {}};
        double meanDistance = 0;
        for (int seed = 0; seed < 2000; ++seed) {
            const double height = meanHeadHeight(disturbTrajectory(moment, seeded("metaguard", seed))) + crownAboveEyes;
            QVERIFY(height >= 1.496 && height <= 1.826);
            meanDistance += std::abs(height - 1.661) / 2000;
        }
        // A Laplace of scale b, cut at ±a, has a mean size of b − a / (e^(a/b) − 1).
        QCOMPARE_NEAR(meanDistance, 0.11 - 0.165 / std::expm1(1.5), 0.003);
    }

    void metaGuardLandsEveryoneInsideItsBounds() {
        for (const double eyes : {1.09, 1.77, 2.0}) {
            const Trajectory moment{{{0, {Pose{{0.3, eyes, 0.3}, {1, 0, 0, 0}}, {}, {}}}}, {}};
            double mean = 0;
            for (int seed = 0; seed < 1000; ++seed) {
                DisturbSettings settings = seeded("metaguard", seed);
                settings.epsilon = 0.001;
                mean += (meanHeadHeight(disturbTrajectory(moment, settings)) + crownAboveEyes) / 1000;
            }
            QCOMPARE_NEAR(mean, 1.661, 0.01);
        }
    }

    void saysWhenItAssumesAFloor() {
        Dataset dataset = syntheticPopulation(1, 1, 5);
        dataset.synthetic = false;
        dataset.recordings[0].trajectory =
            changed(dataset.recordings[0].trajectory, [](Pose& pose, double) { pose.position.y() += 25; });
        DisturbSettings settings = seeded("mask");
        settings.floor.reset();
        const Dataset assumed = disturbDataset(dataset, settings);
        QVERIFY(assumed.notes.at(0).find("25 m") != std::string::npos);
        settings.floors = {"Other=3", "synthetic1=25"};
        const Dataset given = disturbDataset(dataset, settings);
        QVERIFY(given.notes.empty());
        QVERIFY(given.recordings[0].trajectory.samples == assumed.recordings[0].trajectory.samples);
    }

    void refusesToReleaseOrientationsUntouched() {
        DisturbSettings settings;
        settings.mechanism = "ar";
        QVERIFY_REFUSED(Disturber(settings, {.positions = false}), "unchanged");
    }

    void calibrationLowersTheCostAndRaisesNone() {
        const test::Scratch scratch;
        Dataset others = syntheticPopulation(9, 1, 20);
        for (Recording& recording : others.recordings) {
            for (Sample& sample : recording.trajectory.samples) {
                for (const Device hand : bothHands) sample.poses[hand]->position.y() += 0.3;
            }
        }
        DisturbSettings settings = seeded("mask", 9);
        const DisturbanceCost before = measureCost(others, disturbDataset(others, settings));
        saveCalibration(scratch / "others.json", calibrate(others, settings));
        settings.calibration = scratch / "others.json";
        const DisturbanceCost after = measureCost(others, disturbDataset(others, settings));
        QVERIFY(*after.handOffset < *before.handOffset - 0.03);
        QVERIFY(*after.headOffset < 1.02 * *before.headOffset && *after.headTurnDeg < 1.02 * *before.headTurnDeg);
    }
};

SIGHTLINE_TEST(DisturberTest)

}  // namespace sightline

#include "disturber_test.moc"
