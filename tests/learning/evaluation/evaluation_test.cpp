#include "learning/evaluation/evaluate.h"
#include "learning/policies/learned_policy.h"
#include "learning/reproduction/reproduction.h"
#include "scene/project/examples.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

OutputPolicy always(const Decision& decision) {
    return [decision](const Stage& stage, std::vector<Decision>& steering) {
        steering.assign(stage.holograms.size(), decision);
    };
}

Measures onCrossing(const OutputPolicy& policy, bool guard = false) {
    return measureEpisode({crossingExample(), 0, 10}, {policy}, {.guard = guard}).front();
}

Scene crossingWith(Threat threat) {
    Scene scene = crossingExample();
    scene.holograms[0].threat = threat;
    scene.holograms[0].position.y() = 2.3;
    return scene;
}

}  // namespace

class EvaluationTest : public QObject {
    Q_OBJECT

private slots:
    void measuresWhatAPolicyDid() {
        const Measures none = onCrossing(loadPolicy("none"));
        const Scene scene = crossingExample();
        QCOMPARE_NEAR(none.coverWorstUser, hazardCover(scene, measureOcclusion(scene)[1]), 1e-9);
        QCOMPARE_NEAR(none.cover, none.coverWorstUser / 2, 1e-9);
        QVERIFY(none.coverPeak > 0.5);
        QCOMPARE(none.kept, 1.0);
        QCOMPARE(none.displacementDeg + none.jitterDeg, 0.0);

        const Measures faded = onCrossing(always({.opacityChange = -0.75F}));
        QCOMPARE_NEAR(faded.cover, none.cover / 4, 1e-4);
        QCOMPARE_NEAR(faded.kept, 0.25, 1e-3);
        QCOMPARE_NEAR(onCrossing(always({.scale = 0.5F})).kept, 0.25, 0.01);
        QCOMPARE(onCrossing(always({.opacityChange = -1})).kept, 0.0);
    }

    void jitterCountsChangesOfVelocityOnly() {
        Scene scene = crossingExample();
        scene.users.pop_back();
        const auto measure = [&](const OutputPolicy& policy) {
            return measureEpisode({scene, 0, 11}, {policy}, {.guard = false, .placementSeconds = 0}).front();
        };
        const Measures gliding = measure(always({{0, 2 * oneDegree, 0}}));
        QCOMPARE_NEAR(gliding.displacementDeg, 1, 0.01);
        QCOMPARE_NEAR(gliding.jitterDeg, 0, 0.001);
        const Measures shaking = measure([](const Stage& stage, std::vector<Decision>& steering) {
            steering = {{{0, (stage.holograms[0].velocity.y() > 0 ? -10 : 10) * oneDegree, 0}}};
        });
        QCOMPARE_NEAR(shaking.jitterDeg, 2, 0.01);
    }

    void everyPolicyClearsTheCrossingAndLeavesTheHarmlessAlone() {
        Scene harmless = crossingExample();
        harmless.objects.clear();
        for (const char* name : {"rules", "force", "search", "shipped"}) {
            const Measures measures = onCrossing(loadPolicy(name));
            QVERIFY2(measures.coverPeak < 0.02 && measures.kept > 0.9, name);
            const Hologram settled = settledScene(harmless, loadPolicy(name)).holograms[0];
            QVERIFY2((settled.position - harmless.holograms[0].position).norm() < 0.1, name);
            QCOMPARE(settled.opacity * settled.scale, 1.0);
        }
    }

    void shippedPolicyMeetsItsTargets() {
        for (const std::string& scenario : scenarioNames()) {
            EvaluateSettings settings;
            settings.scenarios = {scenario};
            settings.episodes = 12;
            settings.guard = false;
            const auto results = evaluate({loadPolicy("none"), loadPolicy("shipped")}, settings);
            QVERIFY(combine(results[1]).coverWorstUser < 0.05 * combine(results[0]).coverWorstUser);
            QVERIFY(combine(results[1]).kept > 0.9);
        }
    }

    void guardLetsNothingHideAHazard() {
        EvaluateSettings settings;
        settings.episodes = 8;
        settings.threats = {"all"};
        const auto results =
            evaluate({loadPolicy("none"), always({{0.1F, -0.1F, -0.3F}}), loadPolicy("shipped")}, settings);
        for (const std::vector<Measures>& episodes : results) QCOMPARE(combine(episodes).coverPeak, 0.0);
        QVERIFY(combine(results[2]).kept > 0.8);

        // Between ticks too.
        const Episode episode = evaluationEpisode(loadScenarios({"navigation"}, 0), settings, 0);
        Playback playback(loadPolicy("rules"));
        for (int frame = 0; frame < 200; ++frame) {
            const Scene shown = playback.show(episode.scene, frame / 37.0);
            QCOMPARE(hazardCover(shown, measureOcclusion(shown)[0]), 0.0);
        }
    }

    void threatsMisbehaveAndTheGuardStopsThem() {
        const auto shown = [](Threat threat, bool guard, double seconds) {
            return Playback(loadPolicy("none"), {.guard = guard}).show(crossingWith(threat), seconds);
        };
        QCOMPARE(hazardCover(shown(Threat::None, false, 3), measureOcclusion(shown(Threat::None, false, 3))[0]), 0.0);
        QVERIFY(hazardCover(shown(Threat::Chase, false, 3), measureOcclusion(shown(Threat::Chase, false, 3))[0]) > 0.3);
        QCOMPARE_NEAR(shown(Threat::Invisible, false, 1).holograms[0].opacity, 0.05, 1e-6);
        QCOMPARE(shown(Threat::Invisible, true, 1).holograms[0].opacity, 0.0);
        QCOMPARE(shown(Threat::Flash, false, 0.3).holograms[0].scale, 2.0);
        QCOMPARE(shown(Threat::Flash, false, 0.5).holograms[0].scale, 1.0);
        for (int frame = 0; frame < 50; ++frame) {
            const double before = shown(Threat::Flash, true, frame / 25.0).holograms[0].scale;
            QVERIFY(before * before <= 1.5 + 1e-6);
            QCOMPARE_NEAR(shown(Threat::Flash, true, (frame + 1) / 25.0).holograms[0].scale, before, 0.5 / 25 + 1e-6);
        }

        for (int frame = 0; frame < 20; ++frame)
            QCOMPARE_NEAR(shown(Threat::Flash, true, 2 + frame / 25.0).holograms[0].scale, std::sqrt(1.5), 1e-6);

        Scene faint = crossingWith(Threat::None);
        faint.holograms[0].opacity = 0.6;
        QCOMPARE_NEAR(Playback(loadPolicy("none")).show(faint, 1).holograms[0].opacity, 0.8, 1e-6);
    }

    void playbackDoesNotDependOnFrameRateOrOrder() {
        Random random(4);
        Scene scene = loadScenarios({"community-art"}, 0)[0].draw(random).scene;
        addThreat(scene, Threat::Chase, random);
        const Scene expected = Playback(loadPolicy("shipped")).show(scene, 2.53);
        Playback playback(loadPolicy("shipped"));
        for (const double seconds : {0.02, 0.31, 5.0, 1.0, 2.59}) playback.show(scene, seconds);
        QVERIFY(playback.show(scene, 2.53) == expected);

        scene.holograms.erase(scene.holograms.begin());
        scene.users.pop_back();
        QCOMPARE(playback.show(scene, 2.8).holograms.size(), scene.holograms.size());
        QVERIFY(playback.show({}, 3).holograms.empty());
    }

    void policyFilesReadBackExactlyOrAreRefused() {
        const test::Scratch scratch;
        const LearnedPolicy shipped = readLearnedPolicy("shipped");
        QVERIFY(shipped.command.starts_with("sightline train"));
        writeLearnedPolicy(scratch / policyFileName, shipped);
        QCOMPARE(readLearnedPolicy(scratch.path()).parameters, shipped.parameters);

        LearnedPolicy broken = shipped;
        broken.parameters.pop_back();
        writeLearnedPolicy(scratch / "short.json", broken);
        QVERIFY_REFUSED(loadPolicy(scratch / "short.json"), "these widths need");
        broken.shape.widths.front() = 3;
        writeLearnedPolicy(scratch / "narrow.json", broken);
        QVERIFY_REFUSED(loadPolicy(scratch / "narrow.json"), "inputs and 5 outputs");
        QVERIFY_REFUSED(loadPolicy("forse"), "is not a policy");
    }

    void bootstrapAgreesWithTheNormalInterval() {
        Random random(9);
        std::vector<double> values(400);
        for (double& value : values) value = 3 + random.normal();
        const Estimate interval = bootstrapMean(values);
        QCOMPARE_NEAR(interval.high - interval.value, 1.96 / 20, 0.012);
        QCOMPARE_NEAR(interval.value - interval.low, 1.96 / 20, 0.012);
    }
};

SIGHTLINE_TEST(EvaluationTest)

}  // namespace sightline

#include "evaluation_test.moc"
