#include "core/arithmetic/random.h"
#include "learning/policies/observation.h"
#include "learning/reward/reward.h"
#include "scene/project/examples.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

/// A user at the origin who looks north at a message 4 m away, with a bin 10 m away and 2 m to the right.
Scene messageAndBin() {
    Scene scene{{RealObject{}}, {Hologram{}}, {User{}}};
    scene.users[0].id = 1;
    scene.users[0].position = {0, 1, 0};
    scene.holograms[0].id = 2;
    scene.holograms[0].owner = 1;
    scene.holograms[0].shape = HologramShape::Message;
    scene.holograms[0].position = {0, 1, -4};
    scene.objects[0].id = 3;
    scene.objects[0].position = {2, 0.5, -10};
    return scene;
}

std::vector<float> observationsOf(const Scene& scene, Views views = Views::All) {
    std::vector<float> rows(scene.holograms.size() * observationSize);
    observe(stageAt(scene, 0), views, rows);
    return rows;
}

}  // namespace

class StageTest : public QObject {
    Q_OBJECT

private slots:
    void footprintsHoldEveryPointOfTheirBox() {
        Random random(1);
        const auto anyVector = [&] {
            return Eigen::Vector3d{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        };
        const Eye eye;
        int seen = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            const Eigen::Matrix3d turn = Eigen::AngleAxisd(random.uniform(0, 6), anyVector().normalized()).matrix();
            const OrientedBox box{2 * anyVector(), (turn * anyVector().asDiagonal()).cast<float>()};
            const Footprint footprint = project(eye, box);
            for (int sample = 0; sample < 20; ++sample) {
                const Eigen::Vector3f point = eye.toView(box.centre + box.halfAxes.cast<double>() * anyVector());
                const Eigen::Array2f onDisplay = point.head<2>() / point.z();
                if (point.z() < 0.01F || (onDisplay.abs() > eye.halfView).any()) continue;
                ++seen;
                QVERIFY((onDisplay >= footprint.low).all() && (onDisplay <= footprint.high).all());
                QVERIFY(point.z() >= footprint.nearest && point.z() <= footprint.farthest);
            }
        }
        QVERIFY(seen > 3000);
    }

    void steeringKeepsToItsLimits() {
        const Scene scene = messageAndBin();
        Stage stage = stageAt(scene, 0);
        const std::vector<Decision> wild = {{{100, 0, 0}, -9, -9}};
        advance(stage, scene, 0.1, wild, 0.1);
        QCOMPARE_NEAR(stage.holograms[0].displacement().x(), 4 * radians(6), 1e-5);
        QCOMPARE_NEAR(stage.holograms[0].steered.opacity, 0.5, 1e-6);
        QCOMPARE_NEAR(stage.holograms[0].steered.scale, 0.9, 1e-6);
        for (int tick = 0; tick < 50; ++tick)
            advance(stage, scene, 0.1, std::vector<Decision>{{{1, -1, 0}, -9, -9}}, 0.1);
        QCOMPARE_NEAR(stage.holograms[0].displacement().norm(), 4 * radians(35), 0.1);
        QCOMPARE_NEAR(stage.holograms[0].displacement().y(), -0.8, 1e-5);
        QCOMPARE(stage.holograms[0].steered.scale, minScale);
    }

    void paperRewardFollowsItsEquations() {
        Scene scene = messageAndBin();
        scene.objects[0].scale = 1e-3;
        scene.objects[0].position.y() = 1;
        scene.holograms[0].opacity = 0.5;
        Stage stage = stageAt(scene, 0);
        // 0.1 up on the display, and 0.6 of its size.
        advance(stage, scene, 0, std::vector<Decision>{{{0, 0.25F, 0}, 0, 0.6F}}, 0.4);
        const RewardTerms terms = paperReward(stage, 0, Views::All, 0.5F);
        QCOMPARE_NEAR(terms[0], (10 - 4) * (0.2 + 0.1 - 0.5 * 0.1), 1e-2);
        QCOMPARE_NEAR(terms[1], -(0.8 - 0.5), 1e-6);
        QCOMPARE_NEAR(terms[2], -(1 - 0.36 - 0.5), 1e-5);
        QCOMPARE(terms[3] + terms[4], 0.0F);

        // A second user in the same place, who owns a hologram 0.25 to the left.
        scene.users.push_back(scene.users[0]);
        scene.users[1].id = 4;
        scene.holograms.push_back(scene.holograms[0]);
        scene.holograms[1].id = 5;
        scene.holograms[1].owner = 4;
        scene.holograms[1].position.x() = -1;
        advance(stage, scene, 0, {}, 0);
        const RewardTerms shared = paperReward(stage, 0, Views::All, 0.5F);
        QCOMPARE_NEAR(shared[3], 0.25 + 0.1 - 0.5 * 0.1, 1e-3);
        QCOMPARE_NEAR(shared[4], terms[0], 1e-6);
        QCOMPARE(paperReward(stage, 0, Views::HomeOnly, 0.5F)[4], 0.0F);
        QCOMPARE(rewardTerms(stage, 0, Views::All, {.kind = RewardKind::Paper, .paperWeights = {0, 2, 0, 0, 0}}),
                 (RewardTerms{0, 2 * terms[1], 0, 0, 0}));
    }

    void ownHologramsOutrankOthers() {
        Scene scene = messageAndBin();
        scene.holograms.push_back(scene.holograms[0]);
        scene.holograms[1].id = 4;
        scene.holograms[1].owner = noEntity;
        const Stage stage = stageAt(scene, 0);
        QCOMPARE(coverReward(stage, 0, Views::All)[1], 0.0F);
        QCOMPARE_NEAR(coverReward(stage, 1, Views::All)[1], -1, 1e-5);
    }

    void onlyTheMultiViewSeesTheOtherUsersBin() {
        const Scene scene = crossingExample();
        QVERIFY(observationsOf(scene)[0] < 0 && observationsOf(scene, Views::HomeOnly)[0] > 0);
        QVERIFY(coverReward(stageAt(scene, 0), 0, Views::All)[0] < -0.5F);
        QCOMPARE(coverReward(stageAt(scene, 0), 0, Views::HomeOnly)[0], 0.0F);
    }

    void observationsDoNotDependOnOrderOrPlace() {
        const Scene scene = crowdedScene(4, 30, 6, 1);
        Scene moved = scene;
        std::ranges::reverse(moved.objects);
        std::ranges::reverse(moved.users);
        const auto farAway = [](Entity& entity) { entity.moveBy({50'000, 0, -70'000}); };
        std::ranges::for_each(moved.objects, farAway);
        std::ranges::for_each(moved.holograms, farAway);
        std::ranges::for_each(moved.users, farAway);
        const std::vector<float> expected = observationsOf(scene);
        const std::vector<float> actual = observationsOf(moved);
        for (std::size_t index = 0; index < expected.size(); ++index)
            QCOMPARE_NEAR(actual[index], expected[index], 1e-4);
    }

    void degenerateScenesGiveFiniteNumbers() {
        for (const Eigen::Vector3d& place :
             {Eigen::Vector3d(0, 1, 0), {0, 5, 0}, {0, 1, 4}, {2, 1, -10}, {0, -3, -4}}) {
            for (const double scale : {0.001, 1.0, 1000.0}) {
                Scene scene = messageAndBin();
                scene.holograms[0].position = place;
                scene.holograms[0].scale = scene.objects[0].scale = scale;
                for (const float value : observationsOf(scene)) QVERIFY(std::abs(value) < 10);
                for (const float term : coverReward(stageAt(scene, 0), 0, Views::All)) QVERIFY(std::isfinite(term));
            }
        }
    }
};

SIGHTLINE_TEST(StageTest)

}  // namespace sightline

#include "stage_test.moc"
