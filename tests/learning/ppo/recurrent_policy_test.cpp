#include "core/files/json.h"
#include "learning/playback/playback.h"
#include "learning/policies/observation.h"
#include "learning/policies/onnx_export.h"
#include "learning/training/train.h"
#include "tests/learning/ppo/samples.h"
#include "tests/support/test.h"

using namespace sightline;

namespace {

constexpr int memoryUnits = 6;

LearnedPolicy randomRecurrentPolicy() {
    Random random(1);
    const NetworkShape shape = networkShape(observationSize, 16, 1, actionSize, memoryUnits);
    return {shape, test::normals(random, shape.parameterCount(), 0.15), Views::All, "random"};
}

}  // namespace

class RecurrentPolicyTest : public QObject {
    Q_OBJECT

private slots:
    void eachHologramKeepsItsOwnMemoryThroughEditsAndRestarts() {
        const LearnedPolicy policy = randomRecurrentPolicy();
        const OutputPolicy played = asOutputPolicy(policy);
        std::map<EntityId, std::vector<float>> memories;
        int decisions = 0;
        int wrong = 0;
        Playback playback([&](const Stage& stage, std::vector<Decision>& steering) {
            played(stage, steering);
            std::vector<float> observations(stage.holograms.size() * observationSize);
            observe(stage, Views::All, observations);
            for (std::size_t index = 0; index < steering.size(); ++index, ++decisions) {
                std::vector<float>& memory = memories[stage.holograms[index].id];
                memory.resize(memoryUnits);
                std::vector<float> action;
                runNetwork(policy.shape, policy.parameters,
                           std::span(observations).subspan(index * observationSize, observationSize), action, memory);
                std::vector<Decision> expected;
                toSteering(action, expected);
                wrong += steering[index].velocity == expected[0].velocity ? 0 : 1;
            }
        });

        Random random(2);
        Scene scene = loadScenarios({"community-art"}, 0).front().draw(random).scene;
        QVERIFY(scene.holograms.size() > 1);
        const Scene early = playback.show(scene, 0.55);
        playback.show(scene, 1.03);
        memories.clear();
        QVERIFY(playback.show(scene, 0.55) == early);

        Hologram added = scene.holograms.front();
        added.id = scene.unusedId();
        scene.holograms.erase(scene.holograms.begin());
        scene.holograms.push_back(added);
        playback.show(scene, 1.5);
        QVERIFY(memories.contains(added.id) && decisions > 80);
        QCOMPARE(wrong, 0);
    }

    void itsFileReadsBackExactlyOrIsRefused() {
        const test::Scratch scratch;
        LearnedPolicy policy = randomRecurrentPolicy();
        writeLearnedPolicy(scratch / "good.json", policy);
        QCOMPARE(JsonNode::read(scratch / "good.json")["version"].integer(0, 100), 3);
        QVERIFY(readLearnedPolicy(scratch / "good.json").shape == policy.shape);
        QCOMPARE(readLearnedPolicy(scratch / "good.json").parameters, policy.parameters);
        // The writer runs ONNX's own checker.
        QVERIFY(toOnnx(policy).find("next_memory") != std::string::npos);

        policy.parameters[gruOf(policy.shape).fromMemory.weights] = 3e38F;
        writeLearnedPolicy(scratch / "huge.json", policy);
        QVERIFY_REFUSED(readLearnedPolicy(scratch / "huge.json"), "overflow");
        ++policy.shape.memory;
        writeLearnedPolicy(scratch / "short.json", policy);
        QVERIFY_REFUSED(readLearnedPolicy(scratch / "short.json"), "these widths need");
    }

    void aRunTrainsOneAndResumes() {
        const test::Scratch scratch;
        TrainSettings settings;
        settings.federation.devices = 2;
        settings.ppo = {.hiddenUnits = 8,
                        .bufferSize = 128,
                        .batchSize = 64,
                        .anneal = false,
                        .learner = PpoLearner::Autograd,
                        .memory = memoryUnits};
        settings.steps = 1024;
        const InputGroup& withheld = inputGroups().front();
        settings.withheldInputs = {withheld.name};
        const LearnedPolicy unbroken = train(settings, {}).policy;
        QCOMPARE(unbroken.shape.memory, memoryUnits);
        const auto actionFor = [&](float value) {
            std::vector<float> observation(unbroken.shape.inputs(), 0.1F);
            std::fill_n(&observation[withheld.first], withheld.count, value);
            std::vector<float> memory(memoryUnits);
            std::vector<float> action;
            runNetwork(unbroken.shape, unbroken.parameters, observation, action, memory);
            return action;
        };
        QVERIFY(actionFor(1) == actionFor(0));

        TrainOptions options;
        options.folder = scratch / "run";
        options.existing = ExistingRun::Resume;
        for (const int steps : {512, 1024}) {
            settings.steps = steps;
            train(settings, options);
            QCOMPARE(readLearnedPolicy(options.folder).parameters == unbroken.parameters, steps == 1024);
        }
    }
};

SIGHTLINE_TEST(RecurrentPolicyTest)
#include "recurrent_policy_test.moc"
