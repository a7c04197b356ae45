#include <numeric>

#include "core/optimise/adam.h"
#include "learning/network/kernels.h"
#include "tests/learning/ppo/pendulum.h"
#include "tests/support/test.h"

using namespace sightline;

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

std::vector<float> normals(Random& random, std::size_t count, double size = 1, double mean = 0) {
    std::vector<float> values(count);
    for (float& value : values) value = static_cast<float>(mean + size * random.normal());
    return values;
}

}  // namespace

class PpoTest : public QObject {
    Q_OBJECT

private slots:
    void inferenceMatchesThePlainNetworkAtAwkwardSizes() {
        Random random(1);
        for (const int width : {1, 5, 16, 37, 64, 131}) {
            const NetworkShape shape = networkShape(7, width, 2, 5);
            const std::vector<float> parameters = normals(random, shape.parameterCount(), 0.2);
            const std::vector<double> exact(parameters.begin(), parameters.end());
            const std::vector<float> inputs = normals(random, 23 * 7);
            std::vector<float> outputs;
            runNetwork(shape, parameters, inputs, outputs);
            for (std::size_t cell = 0; cell < 23 * 5; ++cell) {
                QCOMPARE_NEAR(outputs[cell], plainNetwork(shape, exact.data(), &inputs[cell / 5 * 7])[cell % 5], 1e-4);
            }
        }
    }

    void gradientMatchesFiniteDifferences() {
        const TaskShape task{4, 3, 1};
        const PpoSettings settings{.hiddenUnits = 9, .hiddenLayers = 3, .batchSize = 40, .entropyWeight = 0.05};
        Random random(2);
        std::vector<float> model = normals(random, ActorCritic(task, settings).size, 0.3);
        const Rollout rollout{normals(random, 160),
                              normals(random, 120),
                              normals(random, 40, 0.5, -1.5),
                              normals(random, 40),
                              normals(random, 40),
                              normals(random, 40),
                              {}};
        std::vector<std::size_t> rows(40);
        std::iota(rows.begin(), rows.end(), 0);
        PpoHealth health;
        PpoGradient ppoGradient(task, settings, model);
        const std::span<const float> gradient = ppoGradient.compute(rollout, rows, health);
        QVERIFY(health.clipFraction > 0.2 && health.clipFraction < 0.98);

        for (std::size_t index = 0; index < model.size(); ++index) {
            std::vector<double> above(model.begin(), model.end());
            std::vector<double> below = above;
            above[index] += 1e-6;
            below[index] -= 1e-6;
            const double slope =
                (plainLoss(task, settings, rollout, above) - plainLoss(task, settings, rollout, below)) / 2e-6;
            QCOMPARE_NEAR(gradient[index], slope, 1e-5);
        }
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
        const auto advantages =
            estimateAdvantages(std::vector<float>{1, 10, 2, 20}, std::vector<float>{0, 0, 1, 0, 4, 100}, 2,
                               {.discount = 0.5, .gaeLambda = 0.5});
        // Second frame: 2 + 4/2 − 1 and 20 + 100/2. First: 1 + 1/2 + 3/4 and 10 + 70/4.
        QCOMPARE(advantages, (std::vector<float>{2.25F, 27.5F, 3, 70}));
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
