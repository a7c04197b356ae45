#include <fmt/format.h>

#include "learning/evaluation/comparison.h"
#include "learning/federation/update_privacy.h"
#include "learning/perception/sensor.h"
#include "learning/training/run_folder.h"
#include "learning/training/train.h"
#include "learning/training/training_figures.h"
#include "scene/geometry/primitives.h"
#include "scene/model/shapes.h"
#include "scene/project/examples.h"
#include "scene/project/project_file.h"
#include "scene/visibility/model_parts.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

/// A user at the origin who looks north, and these holograms and objects, in a project's syntax.
Scene sceneWith(const std::string& holograms, const std::string& objects, const std::string& moreUsers = {}) {
    return sceneFromJson(
        JsonNode::parse(R"({"format": "sightline-project", "version": 2, "users": [{"id": 1, "y": 1.6})" + moreUsers +
                            R"(], "holograms": [)" + holograms + R"(], "objects": [)" + objects + "]}",
                        "test"),
        {});
}

const std::string advertAhead = R"({"id": 2, "shape": "advert", "y": 1.3, "z": -3, "owner": 1, "shared": false})";

Measures measured(const Scene& scene, const std::string& policy, const PlaybackOptions& options) {
    return measureEpisode({scene, 0, 80}, {loadPolicy(policy)}, options).front();
}

std::shared_ptr<const Model> boxesModel(const std::vector<std::pair<Eigen::Vector3f, Eigen::Vector3f>>& boxes,
                                        float opacity = 1) {
    Mesh mesh;
    mesh.material.opacity = opacity;
    for (const auto& [centre, size] : boxes) mesh.append(unitBox(), placed(centre, size));
    return std::make_shared<const Model>(Model{{mesh}});
}

TrainSettings tinyRun() {
    TrainSettings settings;
    settings.steps = 8000;
    settings.federation.devices = 2;
    settings.heldOutEpisodes = 2;
    return settings;
}

}  // namespace

class PerceptionTest : public QObject {
    Q_OBJECT

private slots:
    void aUserIsCoveredAsAPedestrianIs() {
        const Scene user = sceneWith(advertAhead, "", R"(, {"id": 3, "y": 1.63, "z": -5})");
        const Scene pedestrian = sceneWith(advertAhead, R"({"id": 3, "shape": "pedestrian", "z": -5})");
        const double cover = hazardCover(pedestrian, measureOcclusion(pedestrian)[0]);
        QVERIFY(cover > 0.7);
        QCOMPARE_NEAR(hazardCover(user, measureOcclusion(user)[0]), cover, 0.01);
        QCOMPARE(measured(user, "rules", {.guard = false}).cover, 0.0);
    }

    void aHazardBehindGlassIsInSight() {
        Scene scene = sceneWith(
            advertAhead,
            R"({"id": 3, "shape": "pedestrian", "z": -12}, {"id": 4, "shape": "imported", "z": -6, "hazard": false})");
        for (const float opacity : {0.3F, 1.0F}) {
            scene.objects[1].imported = boxesModel({{{0, 2, 0}, {4, 4, 0.02F}}}, opacity);
            QCOMPARE_NEAR(hazardCover(scene, measureOcclusion(scene)[0]), opacity < 1 ? 1 : 0, 1e-6);
        }
    }

    void trackerCarriesLateDetectionsOnToNow() {
        const Scene scene = sceneWith(
            advertAhead,
            R"({"id": 3, "shape": "car", "x": -20, "z": -30, "yaw": -90, "path": [[4, 20, 0, -30, -90, 0, 0]]})");
        Playback playback(loadPolicy("none"), {.perception = {.latency = 0.5}});
        playback.show(scene, 2);
        QCOMPARE(playback.perceived()[0].size(), 1);
        QCOMPARE_NEAR(playback.perceived()[0][0].box.centre.x(), 0, 0.05);
        QCOMPARE_NEAR(playback.perceived()[0][0].velocity.x(), 10, 0.05);
    }

    void latencyIsHowLongANewHazardStaysHidden() {
        const Scene scene = sceneWith(advertAhead, R"({"id": 3, "shape": "pedestrian", "z": -12, "appears": 2})");
        for (const double latency : {0.0, 0.2, 0.7}) {
            QCOMPARE_NEAR(measured(scene, "none", {.perception = {.latency = latency}}).halfHiddenSeconds, latency,
                          1e-9);
        }
    }

    void policiesAndTheGuardKnowOnlyWhatWasDetected() {
        Scene scene = sceneWith(advertAhead, R"({"id": 3, "shape": "pedestrian", "z": -12})");
        const PlaybackOptions recorded = {.perception = {PerceptionKind::Recorded}};
        QVERIFY_REFUSED(measured(scene, "none", recorded), "no recorded detections");
        scene.users[0].detections = DetectionLog({{.score = 9, .position = {0, 0, 50}}});
        Scene empty = scene;
        empty.objects.clear();
        for (const std::string& name : policyNames()) {
            QVERIFY2(Playback(loadPolicy(name), recorded).show(scene, 3).holograms ==
                         Playback(loadPolicy(name), recorded).show(empty, 3).holograms,
                     name.c_str());
        }
        QCOMPARE_NEAR(measured(scene, "none", recorded).cover, 1, 1e-6);
    }

    void poolingShowsWhatOnlyAnotherUserDetects() {
        Scene scene = sceneWith(advertAhead, R"({"id": 3, "shape": "pedestrian", "z": -12, "appears": 2})",
                                R"(, {"id": 4, "y": 1.6, "x": 40})");
        std::vector<Detection> detections;
        for (int frame = 20; frame < 80; ++frame)
            detections.push_back({frame * 0.1, ObjectShape::Pedestrian, 9, {0, 0, -12}, 0, {0.7, 1.8, 0.4}});
        scene.users[1].detections = DetectionLog(detections);
        QCOMPARE_NEAR(measured(scene, "none", {.perception = {PerceptionKind::Recorded}}).halfHiddenSeconds, 6, 1e-9);
        QCOMPARE_NEAR(
            measured(scene, "none", {.perception = {PerceptionKind::Recorded, 0.2, true, 0.3}}).halfHiddenSeconds, 0.5,
            1e-9);
    }

    void aTypicalSensorMissesWhatIsFar() {
        const Scene scene = sceneWith("", R"({"id": 3, "shape": "car", "z": -5}, {"id": 4, "shape": "car", "z": -66})");
        std::vector<Detection> all;
        for (int frame = 0; frame < 4000; ++frame) detect(scene, 0, frame, {PerceptionKind::Typical}, all);
        const auto recallNear = [&](double z) {
            return double(std::ranges::count_if(all,
                                                [&](const Detection& each) {
                                                    return levelDistanceSquared(each.position, {0, 0, z}) < 0.5;
                                                })) /
                   4000;
        };
        QCOMPARE_NEAR(recallNear(-5), 0.95, 0.03);
        QCOMPARE_NEAR(recallNear(-66), 0.475, 0.05);
        QCOMPARE_NEAR(double(all.size()) / 4000, 0.95 + 0.475 + 3.8, 0.2);
    }

    void anchorsCarryHolograms() {
        Scene scene = sceneWith(R"({"id": 2, "y": 1.6, "z": -2, "anchor": 1}, {"id": 3, "y": 3, "z": -9, "anchor": 4})",
                                R"({"id": 4, "z": -9, "vanishes": 3, "path": [[2, 6, 0, -9, 90, 0, 0]]})");
        scene.users[0].path = {{2, {1, 1.6, 0}, {90, 0, 0}}};
        const Scene still = sceneAt(scene, 2);
        QVERIFY(still.holograms[0].position.isApprox(Eigen::Vector3d(-1, 1.6, 0)));
        QVERIFY(still.holograms[1].position.isApprox(Eigen::Vector3d(6, 3, -9)));
        QVERIFY((leaderLines(still).at(0).worldFromModel * Eigen::Vector3d(0, 0, -1))
                    .isApprox(Eigen::Vector3d(6, 1, -9), 1e-6));
        QCOMPARE(sceneAt(scene, 4).holograms[1].opacity, 0.0);
        QVERIFY_REFUSED(sceneWith(R"({"id": 2, "anchor": 9})", ""), "no user or object has the id 9");
    }

    void wallsAndItsOwnLimitHoldAHologramBack() {
        Scene scene = sceneWith(advertAhead, R"({"id": 3, "shape": "imported", "hazard": false})");
        // One closed room, 3 m wide and 2.4 m high.
        scene.objects[0].imported = boxesModel({{{0, 1.2F, 0}, {3, 2.4F, 20}}});
        QCOMPARE(partsOf(scene.objects[0].imported).size(), 6);
        const OutputPolicy upAndRight = [](const Stage&, std::vector<Decision>& steering) { steering = {{{1, 1, 0}}}; };
        const Eigen::AlignedBox3d box = worldBounds(settledScene(scene, upAndRight).holograms[0]);
        QCOMPARE_NEAR(box.max().x(), 1.5, 1e-3);
        QCOMPARE_NEAR(box.max().y(), 2.4, 1e-3);
        scene.holograms[0].displacementLimitDeg = 3;
        QCOMPARE_NEAR(measureEpisode({scene, 0, 5}, {upAndRight}, {}).front().displacementDeg, 3, 0.01);
    }

    void nothingBlinksTwiceInTwoSeconds() {
        std::string lorries;
        for (int i = 0; i < 8; ++i) {
            lorries += fmt::format(
                R"({}{{"id": {}, "shape": "lorry", "scale": 3, "z": -9, "yaw": 90, "appears": {}, "vanishes": {}.3}})",
                i > 0 ? "," : "", 10 + i, i + 1, i + 1);
        }
        const Measures advert = measured(sceneWith(advertAhead, lorries), "none", {});
        QCOMPARE(advert.blinks, 1.0);
        QCOMPARE(advert.coverPeak, 0.0);
        const Measures warning = measured(
            sceneWith(R"({"id": 2, "shape": "message", "text": "STOP", "y": 1.5, "z": -3})", lorries), "none", {});
        QVERIFY(warning.blinks == 0 && warning.kept > 0.99 && warning.outlined > 0.8);
        QVERIFY(warning.coverPeak > 0 && warning.coverPeak < noticeableCover);
    }

    void theSharedCasesStayReadableSteadyAndClear() {
        REQUIRE_SHARED_DATA("../cases");
        for (const char* name : {"traffic", "aisle-one-model", "corridor", "hud-turn"}) {
            const Measures measures = measured(
                readProject(test::sharedData() / "../cases/scenes" / (std::string(name) + ".json")), "shipped", {});
            QVERIFY2(measures.kept >= 0.9 && measures.blinks <= 1 && measures.coverPeak < noticeableCover, name);
        }
    }

    void notANumberIsRefusedAndNeverShown() {
        const Scene scene = crossingExample();
        const OutputPolicy broken = [](const Stage&, std::vector<Decision>& steering) { steering = {{{NAN, 0, 0}}}; };
        QVERIFY_REFUSED(Playback(broken).show(scene, 0), "NaN");
        Stage stage = stageAt(scene, 0);
        stage.holograms[0].steered.offset.x() = NAN;
        const Look look = Guard().check(stage, 0).at(0);
        QVERIFY(look.opacity == 0 && look.offset.allFinite());

        const test::Scratch scratch;
        LearnedPolicy huge = readLearnedPolicy("shipped");
        for (float& weight : huge.parameters) weight *= 1e20F;
        writeLearnedPolicy(scratch / "huge.json", huge);
        QVERIFY_REFUSED(loadPolicy(scratch / "huge.json"), "overflow");

        TrainSettings settings = tinyRun();
        settings.federation.poisoned = 2;
        settings.federation.poison = Poison::NotANumber;
        QVERIFY_REFUSED(train(settings, {scratch / "run", {}, {}, {}}), "no policy was trained");
        QVERIFY(!exists(scratch / "run" / policyFileName));
    }

    void aCancelledTickStopsAtOnceAndCanBePlayedAgain() {
        const Scene scene = crowdedScene(2, 20, 20, 1);
        const Progress progress;
        int calls = 0;
        Playback playback([&, search = loadPolicy("search")](const Stage& stage, std::vector<Decision>& steering) {
            if (++calls == 13) progress.cancel();
            search(stage, steering);
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, playback.show(scene, 1, progress));
        QCOMPARE(calls, 13);
        QVERIFY_THROWS_EXCEPTION(Cancelled, measureOcclusion(scene, Measure::Objects, progress));
        QVERIFY(playback.show(scene, 0.5) == Playback(loadPolicy("search")).show(scene, 0.5));
    }

    void updatesAreClippedNoisedAndAccountedFor() {
        Random random(1);
        std::vector<float> change(10'000, 3);
        privatise(change, {.clipNorm = 2, .noiseMultiplier = 0.05}, random);
        const auto values = Eigen::ArrayXf::Map(change.data(), std::ssize(change));
        QCOMPARE_NEAR(values.mean(), 0.02, 0.003);
        QCOMPARE_NEAR(std::sqrt((values - values.mean()).square().mean()), 0.1, 0.003);
        // With μ = 1 and ε = 1, δ is Φ(−0.5) − e Φ(−1.5).
        QCOMPARE_NEAR(epsilonAfter(4, 4, 0.3085375 - std::numbers::e * 0.0668072), 1, 1e-4);
        QCOMPARE_NEAR(epsilonAfter(100, 0.01, 1e-5), 2000 * (1000 + 4.265), 10);
    }

    void runsAreExaminedNamedAndCountedOncePerSeed() {
        const test::Scratch scratch;
        TrainSettings settings = tinyRun();
        settings.perception = TrainingPerception::Typical;
        settings.withheldInputs = {"escapes"};
        settings.slice = 2;
        ComparisonSettings comparison;
        comparison.policies = {"none"};
        std::vector<RunHistory> runs;
        for (const char* name : {"a", "again", "b"}) {
            settings.seed = static_cast<unsigned char>(name[0]);
            const LearnedPolicy policy = train(settings, {scratch / name, {}, {}, {}, "mine"}).policy;
            QVERIFY(policy.parameters[70 * 64] == 0 && policy.parameters[76 * 64] != 0);
            comparison.policies.push_back(scratch / name);
            runs.push_back(readRunHistory(scratch / name));
        }
        const Series heldOut =
            trainingFigures(runs, runs[0])[static_cast<std::size_t>(TrainingPlot::HeldOutCover)].series.at(0);
        QCOMPARE(heldOut.name, "mine (2 seeds)");
        QVERIFY(heldOut.y.size() == 2 && heldOut.low[1] < heldOut.high[1]);

        comparison.evaluation.episodes = 1;
        comparison.evaluation.guard = false;
        const Comparison table = comparePolicies(comparison, loadScenarios({"windshield"}, 0));
        QCOMPARE(table.policies, (std::vector<std::string>{"none", "mine"}));
        QVERIFY(table.cells[0][0].seeds == 3 && table.cells[1][0].seeds == 2);
        const WorstMoment& worst = table.cells[0][0].worst.at(0);
        comparison.evaluation.seed = worst.seed;
        const Scene still =
            sceneAt(evaluationEpisode(loadScenarios({"windshield"}, 0), comparison.evaluation, worst.episode).scene,
                    worst.seconds);
        QCOMPARE_NEAR(hazardCover(still, measureOcclusion(still)[0]), worst.cover, 1e-5);
    }
};

SIGHTLINE_TEST(PerceptionTest)

}  // namespace sightline

#include "perception_test.moc"
