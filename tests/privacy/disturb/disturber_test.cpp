#include "privacy/defence/disturb_dataset.h"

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

/// The paper's equations, from the whole history each time.
double paperRelease(const Eigen::ArrayXd& past, double truth, double w, double b, double noise) {
    const Eigen::Index n = past.size();
    if (n < 2) return truth + noise;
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
            const Trajectory released = disturbTrajectory(walk, seeded(kind.name));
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

    void givesARepeatedRowTheSameRelease() {
        const Sample sample = syntheticWalk(1).samples[0];
        Disturber disturber(seeded("gaussian"));
        const Sample first = disturber.disturb(sample);
        QVERIFY(disturber.disturb(sample) == first);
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
                QVERIFY(degrees(now.orientation.angularDistance(released.samples[i - 1].poses[Head]->orientation)) < 5);
            }
            QVERIFY(measureCost(spinning, released).headOffset.value() < 0.1);
        }
    }

    void autoregressionFollowsThePapersEquations() {
        Random random(7);
        AutoregressiveAxis axis;
        Eigen::ArrayXd released(300);
        for (int t = 0; t < released.size(); ++t) {
            const double truth = 1040 + std::sin(0.03 * t);
            const double noise = laplaceNoise(random, 0.05);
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
            const double height = meanHeadHeight(disturbTrajectory(moment, seeded("metaguard", seed))) / 1.551 * 1.661;
            QVERIFY(height >= 1.496 && height <= 1.826);
            meanDistance += std::abs(height - 1.661) / 2000;
        }
        // A Laplace of scale b, cut at ±a, has a mean size of b − a / (e^(a/b) − 1).
        QCOMPARE_NEAR(meanDistance, 0.11 - 0.165 / std::expm1(1.5), 0.003);
    }

    void maskHidesHeightAndKeepsACrouch() {
        const auto meanReleased = [](double lift) {
            const Trajectory walk = changed(syntheticWalk(10), [&](Pose& pose, double) { pose.position.y() += lift; });
            double mean = 0;
            for (int seed = 0; seed < 100; ++seed)
                mean += meanHeadHeight(disturbTrajectory(walk, seeded("mask", seed))) / 100;
            return mean;
        };
        // A tenth of the difference is left, which is within one deviation of the decoy.
        QCOMPARE_NEAR(meanReleased(0.2) - meanReleased(-0.2), 0.04, 0.015);

        const Trajectory crouch = changed(syntheticWalk(40), [](Pose& pose, double time) {
            pose.position.y() -= 0.5 * std::clamp(time - 38, 0.0, 1.0);
        });
        const Trajectory released = disturbTrajectory(crouch, seeded("mask"));
        QCOMPARE_NEAR(poseAt(released, Head, 38)->position.y() - poseAt(released, Head, 40)->position.y(), 0.5, 0.1);
    }

    void maskHidesHowFarApartTheHandsAreWhileTheHeadTurns() {
        const auto meanReleasedSpan = [](double span) {
            Trajectory standing;
            const Eigen::Quaterniond level = Eigen::Quaterniond::Identity();
            for (int i = 0; i < 1000; ++i) {
                const Pose head{{0, 1.6, 0}, toOrientation({80 * std::sin(0.01 * i), 0, 0})};
                standing.samples.push_back(
                    {0.02 * i, {head, Pose{{-span / 2, 1, -0.2}, level}, Pose{{span / 2, 1, -0.2}, level}}});
            }
            double mean = 0;
            for (int seed = 0; seed < 20; ++seed) {
                for (const Sample& sample : disturbTrajectory(standing, seeded("mask", seed)).samples)
                    mean += (sample.poses[RightHand]->position - sample.poses[LeftHand]->position).norm() / 20'000;
            }
            return mean;
        };
        QCOMPARE_NEAR(meanReleasedSpan(0.7), meanReleasedSpan(0.3), 0.08);
    }

    void maskIsNotThrownByALostController() {
        Trajectory walk = syntheticWalk(20);
        for (int i = 200; i < 400; ++i) walk.samples[i].poses[LeftHand]->position.x() += 700;
        QVERIFY(*measureCost(walk, disturbTrajectory(walk, seeded("mask"))).handOffset < 0.25);
    }

    void maskDoesNotDependOnTheRate() {
        const Trajectory walk = syntheticWalk(40, 4);
        Trajectory uneven = walk;
        Random random(1);
        std::erase_if(uneven.samples, [&](const Sample& sample) { return sample.time > 0 && random.chance(0.5); });
        const Trajectory a = disturbTrajectory(walk, seeded("mask"));
        const Trajectory b = disturbTrajectory(uneven, seeded("mask"));
        for (const double time : {10, 20, 30})
            QVERIFY((poseAt(a, LeftHand, time)->position - poseAt(b, LeftHand, time)->position).norm() < 0.02);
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

    void calibratesToASeatedPopulation() {
        const test::Scratch scratch;
        Dataset seated = syntheticPopulation(9, 1, 20);
        for (Recording& recording : seated.recordings) {
            recording.trajectory = changed(recording.trajectory, [](Pose& pose, double) { pose.position.y() -= 0.4; });
        }
        DisturbSettings settings = seeded("mask");
        QVERIFY(*measureCost(seated, disturbDataset(seated, settings)).headOffset > 0.3);
        saveCalibration(scratch / "seated.json", calibrate(seated, settings));
        settings.calibration = scratch / "seated.json";
        QCOMPARE_NEAR(loadCalibration(settings.calibration).eyeHeight, 1.18, 0.03);
        QVERIFY(*measureCost(seated, disturbDataset(seated, settings)).headOffset < 0.11);
    }
};

SIGHTLINE_TEST(DisturberTest)

}  // namespace sightline

#include "disturber_test.moc"
