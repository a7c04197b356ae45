#include "core/optimise/adam.h"
#include "tests/learning/ppo/pendulum.h"
#include "tests/learning/ppo/samples.h"
#include "tests/support/test.h"

using namespace sightline;
using test::normals;

namespace {

/// The network written out plainly, in double precision.
std::vector<double> plainNetwork(const NetworkShape& shape, const double* parameters, const float* input) {
    std::vector<double> values(input, input + shape.inputs());
    for (std::size_t layer = 1; layer < shape.widths.size(); ++layer) {
        const std::size_t outputs = shape.widths[layer];
        std::vector<double> next(parameters + values.size() * outputs, parameters + (values.size() + 1) * outputs);
        for (std::size_t cell = 0; cell < values.size() * outputs; ++cell)
            next[cell % outputs] += values[cell / outputs] * parameters[cell];
        for (double& value : next) value = layer + 1 < shape.widths.size() ? std::max(value, 0.0) : value;
        parameters += (values.size() + 1) * outputs;
        values = next;
    }
    return values;
}

/// PPO's loss as Schulman et al. (2017) define it.
double plainLoss(const TaskShape& task, const PpoSettings& settings, const Rollout& rollout,
                 const std::vector<double>& model) {
    const ActorCritic layout(task, settings);
    double loss = 0;
    for (std::size_t row = 0; row < rollout.steps(); ++row) {
        const float* observation = &rollout.observations[row * task.observations];
        const std::vector<double> mean = plainNetwork(layout.actor, model.data(), observation);
        double logProbability = 0;
        for (int action = 0; action < task.actions; ++action) {
            const double logStd = model[layout.logStdStart + action];
            logProbability -=
                std::pow((rollout.actions[row * task.actions + action] - mean[action]) / std::exp(logStd), 2) / 2 +
                logStd;
            loss -= settings.entropyWeight * logStd;
        }
        const double ratio = std::exp(logProbability - rollout.logProbabilities[row]);
        const double advantage = rollout.advantages[row];
        loss -= std::min(ratio * advantage, std::clamp(ratio, 1 - settings.clip, 1 + settings.clip) * advantage);
        loss += std::pow(plainNetwork(layout.critic, &model[layout.criticStart], observation)[0] - rollout.returns[row],
                         2) /
                2;
    }
    return loss / static_cast<double>(rollout.steps());
}

/// Agents see their number, the frame and the episode's seed, and earn their first action. Episodes last five frames.
class Counter final : public Environment {
public:
    static constexpr TaskShape shape = {3, 2, 1};

    void reset(std::uint64_t seed) override {
        tag_ = static_cast<float>(seed % 1000) / 1000;
        agents_ = 1 + static_cast<int>(seed % 3);
        frame_ = 0;
    }
    [[nodiscard]] int agents() const override { return agents_; }
    [[nodiscard]] bool outOfTime() const override { return frame_ >= 5; }
    void observe(std::span<float> observations) override {
        for (int agent = 0; agent < agents_; ++agent)
            std::ranges::copy(std::array<float, 3>{1.0F * agent, 1.0F * frame_, tag_}, &observations[agent * 3]);
    }
    void step(std::span<const float> actions, std::span<float> rewards) override {
        for (int agent = 0; agent < agents_; ++agent) rewards[agent] = actions[agent * 2];
        ++frame_;
    }

private:
    float tag_ = 0;
    int agents_ = 0;
    int frame_ = 0;
};

}  // namespace

class PpoTest : public QObject {
    Q_OBJECT

private slots:
    void inferenceMatchesThePlainNetworkAtAwkwardSizes() {
        Random random(1);
        test::onEveryInstructionSet([&] {
            for (const int width : {1, 5, 16, 37, 64, 149}) {
                for (const std::size_t count : {1, 5}) {
                    const NetworkShape shape = networkShape(7, width, 2, static_cast<int>(count));
                    const std::vector<float> parameters = normals(random, shape.parameterCount(), 0.2);
                    const std::vector<double> exact(parameters.begin(), parameters.end());
                    const std::vector<float> inputs = normals(random, 35 * 7);
                    std::vector<float> outputs;
                    std::vector<float> alone;
                    runNetwork(shape, parameters, inputs, outputs);
                    for (std::size_t cell = 0; cell < 35 * count; ++cell) {
                        const std::span row = std::span(inputs).subspan(cell / count * 7, 7);
                        QCOMPARE_NEAR(outputs[cell], plainNetwork(shape, exact.data(), row.data())[cell % count], 1e-4);
                        runNetwork(shape, parameters, row, alone);
                        QVERIFY(alone[cell % count] == outputs[cell]);
                    }
                }
            }
        });
    }

    void gradientMatchesFiniteDifferences_data() {
        QTest::addColumn<int>("width");
        QTest::addColumn<int>("actions");
        QTest::addColumn<int>("batch");
        QTest::newRow("narrow") << 9 << 3 << 40;
        QTest::newRow("whole tiles") << 64 << 1 << 96;
        QTest::newRow("every remainder") << 87 << 5 << 59;
        QTest::newRow("a last block of one row") << 36 << 2 << 49;
    }

    void gradientMatchesFiniteDifferences() {
        QFETCH(int, width);
        QFETCH(int, actions);
        QFETCH(int, batch);
        const TaskShape task{4, actions, 1};
        const PpoSettings settings{.hiddenUnits = width, .hiddenLayers = 3, .entropyWeight = 0.05};
        Random random(2);
        const ActorCritic layout(task, settings);
        const std::vector<float> model = normals(random, layout.size, 1 / std::sqrt(width));
        const Rollout rollout = test::randomRollout(random, task, batch);

        // The corners and some of the inside of every layer, and all of a small model.
        std::vector<std::size_t> indices = {layout.logStdStart, layout.criticStart - 1};
        for (const std::size_t start : {std::size_t{0}, layout.criticStart}) {
            for (const Layer& layer : layersOf(start == 0 ? layout.actor : layout.critic)) {
                for (const std::size_t index : {layer.weights, layer.biases - 1, layer.biases, layer.end() - 1})
                    indices.push_back(start + index);
                for (int draw = 0; draw < 4; ++draw)
                    indices.push_back(start + layer.weights + random.below(layer.inputs * layer.outputs));
            }
        }
        for (std::size_t index = 0; index < model.size() && width < 10; ++index) indices.push_back(index);
        std::vector<double> slopes;
        for (const std::size_t index : indices) {
            std::vector<double> above(model.begin(), model.end());
            std::vector<double> below = above;
            above[index] += 1e-7;
            below[index] -= 1e-7;
            slopes.push_back((plainLoss(task, settings, rollout, above) - plainLoss(task, settings, rollout, below)) /
                             2e-7);
        }

        const auto ppoGradient = makePpoGradient(task, settings);
        test::onEveryInstructionSet([&] {
            PpoHealth health;
            std::vector<float> gradient(model.size());
            ppoGradient->compute(model, rollout, test::allRows(rollout), gradient, health);
            QVERIFY(health.clipFraction > 0.2 && health.clipFraction < 0.98);
            for (std::size_t place = 0; place < indices.size(); ++place)
                QCOMPARE_NEAR(gradient[indices[place]], slopes[place], 1e-5);
        });
    }

    void adamFollowsItsPaper() {
        Random random(3);
        std::vector<float> parameters = normals(random, 21);
        std::vector<float> mean(21);
        std::vector<float> square(21);
        Eigen::ArrayXd exact = Eigen::ArrayXf::Map(parameters.data(), 21).cast<double>();
        Eigen::ArrayXd exactMean = Eigen::ArrayXd::Zero(21);
        Eigen::ArrayXd exactSquare = exactMean;
        for (int step = 1; step <= 30; ++step) {
            const std::vector<float> gradient = normals(random, 21, step % 2 == 0 ? 1 : 0.01);
            adamStep({parameters, gradient, mean, square, static_cast<double>(step), 0.01F, 0.5F});
            Eigen::ArrayXd clipped = Eigen::ArrayXf::Map(gradient.data(), 21).cast<double>();
            clipped *= std::min(1.0, 0.5 / clipped.matrix().norm());
            exactMean = 0.9 * exactMean + 0.1 * clipped;
            exactSquare = 0.999 * exactSquare + 0.001 * clipped.square();
            exact -= 0.01 * exactMean / (1 - std::pow(0.9, step)) /
                     ((exactSquare / (1 - std::pow(0.999, step))).sqrt() + 1e-5);
        }
        for (int index = 0; index < 21; ++index) QCOMPARE_NEAR(parameters[index], exact[index], 1e-5);
    }

    void advantagesKeepAgentsApartAndBootstrapAtTheEnd() {
        Rollout rollout;
        rollout.rewards = {1, 10, 2, 20};
        rollout.values = {0, 0, 1, 0};
        rollout.nextValues = {1, 0, 4, 100};
        rollout.next = {2, 3, noRow, noRow};
        estimateAdvantages({.discount = 0.5, .gaeLambda = 0.5}, rollout);
        // Second frame: 2 + 4/2 − 1 and 20 + 100/2. First: 1 + 1/2 + 3/4 and 10 + 70/4.
        QCOMPARE(rollout.advantages, (std::vector<float>{2.25F, 27.5F, 3, 70}));
        QCOMPARE(rollout.returns, (std::vector<float>{2.25F, 27.5F, 4, 70}));
    }

    void aRolloutFollowsEachAgentAndDrawsFromItsGaussian() {
        const PpoSettings settings{.hiddenUnits = 8, .initialNoise = 0.5};
        const ActorCritic layout(Counter::shape, settings);
        Random random(4);
        const std::vector<float> model = initialModel(Counter::shape, settings, random);
        std::vector<RunningEnvironment> environments;
        for (std::uint64_t seed = 0; seed < 7; ++seed)
            environments.emplace_back(std::make_unique<Counter>(), Counter::shape, EpisodeLog{seed});

        Rollout rollout;
        Eigen::Array4d moments = Eigen::Array4d::Zero();
        double rows = 0;
        std::vector<float> output;
        for (const std::size_t steps : {20'000, 2, 9, 101}) {
            collect(environments, Counter::shape, settings, model, steps, random, rollout);
            QVERIFY(rollout.steps() >= steps && rollout.steps() < steps + 3);
            for (std::size_t row = 0; row < rollout.steps(); ++row, ++rows) {
                std::vector<float> seen(&rollout.observations[row * 3], &rollout.observations[row * 3] + 3);
                QCOMPARE(rollout.rewards[row], rollout.actions[row * 2]);
                runNetwork(layout.actor, model, seen, output);
                const double x = (rollout.actions[row * 2] - output[0]) / 0.5;
                const double y = (rollout.actions[row * 2 + 1] - output[1]) / 0.5;
                QCOMPARE_NEAR(rollout.logProbabilities[row], -(x * x + y * y) / 2 - 2 * std::log(0.5), 1e-4);
                moments += Eigen::Array4d(x, y * y, x * y, x * x * x * x);

                ++seen[1];
                runNetwork(layout.critic, std::span(model).subspan(layout.criticStart), seen, output);
                QCOMPARE(rollout.nextValues[row], output[0]);
                const Row next = rollout.next[row];
                QVERIFY(next == noRow || std::equal(seen.begin(), seen.end(), &rollout.observations[next * 3]));
            }
            // A fifth of the steps end an episode, and at most 21 more end the rollout.
            if (steps > 1000) QCOMPARE_NEAR(std::ranges::count(rollout.next, noRow), steps / 5.0, 21);
        }
        QVERIFY(((moments / rows - Eigen::Array4d(0, 1, 0, 3)).abs() < Eigen::Array4d(0.03, 0.04, 0.03, 0.3)).all());
    }

    void swingsUpThePendulum() {
        const FederationPlan plan = test::pendulumPlan(1);
        QVERIFY(test::pendulumReturn(plan, Federation(plan).model()) < -1000);
        // Stable-Baselines3's returns with these settings are in docs/results/learning.md.
        QCOMPARE_NEAR(test::pendulumReturn(plan, test::trainedModel(plan)), -170, 50);
    }
};

SIGHTLINE_TEST(PpoTest)
#include "ppo_test.moc"
