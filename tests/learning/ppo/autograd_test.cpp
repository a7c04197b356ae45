#include "core/base/error.h"
#include "core/process/parallel.h"
#include "tests/learning/ppo/pendulum.h"
#include "tests/learning/ppo/samples.h"
#include "tests/support/test.h"

using namespace sightline;

namespace {

/// Each agent sees a cue of ±1 in the first frame only, and is asked for it in the sixth and last. Without memory the
/// best answer is 0, with a squared error of 1.
class Recall final : public Environment {
public:
    static constexpr TaskShape shape = {2, 1, 1};
    static constexpr int lastFrame = 5;

    void reset(std::uint64_t seed) override {
        Random random(seed);
        cues_.resize(1 + random.below(3));
        for (float& cue : cues_) cue = random.chance(0.5) ? 1 : -1;
        frame_ = 0;
    }
    [[nodiscard]] int agents() const override { return static_cast<int>(cues_.size()); }
    [[nodiscard]] bool outOfTime() const override { return frame_ > lastFrame; }
    void observe(std::span<float> observations) override {
        for (std::size_t agent = 0; agent < cues_.size(); ++agent) {
            observations[2 * agent] = frame_ == 0 ? cues_[agent] : 0;
            observations[2 * agent + 1] = frame_ == lastFrame ? 1 : 0;
        }
    }
    void step(std::span<const float> actions, std::span<float> rewards) override {
        for (std::size_t agent = 0; agent < cues_.size(); ++agent) {
            const float error = actions[agent] - cues_[agent];
            rewards[agent] = frame_ == lastFrame ? -error * error : 0;
        }
        ++frame_;
    }

private:
    std::vector<float> cues_;
    int frame_ = 0;
};

FederationPlan recallPlan(int memory, std::int64_t steps) {
    return {Recall::shape,
            {[] { return std::make_unique<Recall>(); }},
            {.hiddenUnits = 16,
             .hiddenLayers = 1,
             .bufferSize = 512,
             .batchSize = 256,
             .epochs = 3,
             .learningRate = 1e-2,
             .learner = PpoLearner::Autograd,
             .memory = memory,
             .sequence = 8},
            {.topology = Topology::Flat, .devices = 2, .fogPeriod = 1, .cloudPeriod = 1},
            steps,
            1};
}

/// The mean squared error of the answers, played without libtorch.
double recallError(const FederationPlan& plan) {
    const std::vector<float> model = test::trainedModel(plan);
    const NetworkShape actor = ActorCritic(plan.task, plan.ppo).actor;
    Recall recall;
    double sum = 0;
    double answers = 0;
    for (int episode = 0; episode < 500; ++episode, answers += recall.agents()) {
        recall.reset(episode);
        std::vector<float> memory(recall.agents() * actor.memory);
        std::vector<float> observations(recall.agents() * 2);
        std::vector<float> rewards(recall.agents());
        std::vector<float> actions;
        while (!recall.outOfTime()) {
            recall.observe(observations);
            runNetwork(actor, model, observations, actions, memory);
            recall.step(actions, rewards);
        }
        sum -= std::accumulate(rewards.begin(), rewards.end(), 0.0);
    }
    return sum / answers;
}

double largestDifference(const std::vector<float>& first, const std::vector<float>& second) {
    const auto arrayOf = [](const std::vector<float>& values) {
        return Eigen::ArrayXf::Map(values.data(), std::ssize(values));
    };
    return (arrayOf(first) - arrayOf(second)).abs().maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace

class AutogradTest : public QObject {
    Q_OBJECT

private slots:
    void bothLearnersFindTheSameGradient() {
        Random random(1);
        for (int trial = 0; trial < 12; ++trial) {
            const TaskShape task{1 + random.below(120), 1 + random.below(20), 1};
            PpoSettings settings{
                .hiddenUnits = 1 + random.below(150), .hiddenLayers = 1 + random.below(3), .entropyWeight = 0.05};
            const std::vector<float> model = test::normals(random, ActorCritic(task, settings).size, 0.07);
            const Rollout rollout = test::randomRollout(random, task, 300);
            std::vector<Row> rows = test::allRows(rollout);
            random.shuffle(rows);
            rows.resize(1 + random.below(200));

            PpoHealth expectedHealth;
            std::vector<float> expected(model.size());
            settings.learner = PpoLearner::Autograd;
            makePpoGradient(task, settings)->compute(model, rollout, rows, expected, expectedHealth);
            const double size = largestDifference(expected, std::vector<float>(model.size()));
            QVERIFY(size > 0.01);
            test::onEveryInstructionSet([&] {
                PpoHealth health;
                std::vector<float> gradient(model.size(), std::nanf(""));
                fastGradient(task, settings)->compute(model, rollout, rows, gradient, health);
                QCOMPARE_NEAR(largestDifference(gradient, expected) / size, 0, 1e-4);
                for (const auto mean : {&PpoHealth::policyLoss, &PpoHealth::valueLoss, &PpoHealth::kl,
                                        &PpoHealth::clipFraction, &PpoHealth::entropy})
                    QCOMPARE_NEAR(health.*mean, expectedHealth.*mean, 1e-4 * (1 + std::abs(health.*mean)));
            });
        }
    }

    void bothLearnersTrainTheSameModel() {
        FederationPlan plan = test::pendulumPlan(1);
        plan.ppo.bufferSize = 512;
        plan.ppo.epochs = 2;
        plan.steps = 2048;
        const std::vector<float> fast = test::trainedModel(plan);
        plan.ppo.learner = PpoLearner::Autograd;
        QVERIFY(largestDifference(fast, Federation(plan).model()) > 0.01);
        QCOMPARE_NEAR(largestDifference(fast, test::trainedModel(plan)), 0, 1e-4);
    }

    /// Before any step is taken, libtorch must find in the rollout just what runNetwork did when it played it.
    void libtorchRemembersWhatThePlayedNetworkDid() {
        FederationPlan plan = recallPlan(7, 0);
        plan.ppo.learningRate = 0;
        Random random(2);
        std::vector<float> model = test::normals(random, ActorCritic(plan.task, plan.ppo).size, 0.5);
        std::vector<RunningEnvironment> environments;
        for (std::uint64_t seed = 0; seed < 5; ++seed)
            environments.emplace_back(std::make_unique<Recall>(), plan.task, EpisodeLog{seed});
        Rollout rollout;
        AdamState adam;
        for (int update = 0; update < 3; ++update) {
            collect(environments, plan.task, plan.ppo, model, 512, random, rollout);
            rollout.returns = rollout.values;
            const PpoHealth health = ppoUpdate(plan.task, plan.ppo, rollout, random, model, adam);
            QCOMPARE_NEAR(health.kl, 0, 1e-7);
            QCOMPARE_NEAR(health.valueLoss, 0, 1e-10);
        }
    }

    void memorySolvesWhatAPlainNetworkCannot() {
        const double with = recallError(recallPlan(8, 30'000));
        const double without = recallError(recallPlan(0, 30'000));
        qInfo("squared error %.4f with memory, %.4f without", with, without);
        QVERIFY(with < 0.05);
        QVERIFY(without > 0.95);
    }

    void aRecurrentRunResumesExactlyAtAnyThreadCount() {
        FederationPlan plan = recallPlan(8, 4096);
        // Episodes are then under way at every checkpoint.
        plan.ppo.environments = 7;
        setThreadLimit(1);
        const std::vector<float> unbroken = test::trainedModel(plan);
        setThreadLimit(2);
        Federation first(plan);
        first.playRound({});
        Federation second(plan);
        second.restore(first.state());
        while (!second.finished()) second.playRound({});
        QVERIFY(second.model() == unbroken);
    }

    void settingsThatCannotWorkAreRefused() {
        FederationPlan plan = recallPlan(8, 1000);
        plan.ppo.sequence = 7;
        QVERIFY_THROWS_EXCEPTION(InputError, Federation{plan});
        plan = recallPlan(8, 1000);
        plan.ppo.learner = PpoLearner::Fast;
        QVERIFY_THROWS_EXCEPTION(InputError, Federation{plan});
        plan.ppo = {.hiddenUnits = 1024, .bufferSize = 100'000, .batchSize = 100'000, .learner = PpoLearner::Autograd};
        QVERIFY_THROWS_EXCEPTION(InputError, Federation{plan});
    }
};

SIGHTLINE_TEST(AutogradTest)
#include "autograd_test.moc"
