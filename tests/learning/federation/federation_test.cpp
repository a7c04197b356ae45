#include "core/cluster/packing.h"
#include "core/process/parallel.h"
#include "tests/learning/ppo/pendulum.h"
#include "tests/support/test.h"

using namespace sightline;

namespace {

FederationPlan smallPlan(const FederationSettings& federation, int rounds) {
    FederationPlan plan = test::pendulumPlan(5);
    plan.ppo = {.hiddenUnits = 8, .bufferSize = 70, .batchSize = 35, .environments = 2};
    plan.federation = federation;
    plan.steps = std::int64_t{rounds} * federation.devices * 70 * federation.fogPeriod * federation.cloudPeriod;
    return plan;
}

const FederationSettings troubled = {
    .devices = 7, .fogNodes = 3, .fogPeriod = 2, .dropout = 0.2, .lagging = 2, .poisoned = 1, .poison = Poison::Noise};

std::vector<float> aggregated(const std::vector<ModelUpdate>& updates, Aggregator aggregator) {
    std::vector<float> model = {100, 0};
    applyUpdates(updates, aggregator, 0.2, model);
    return model;
}

double distanceBetween(const std::vector<float>& first, const std::vector<float>& second) {
    const auto size = std::ssize(first);
    return (Eigen::VectorXf::Map(first.data(), size) - Eigen::VectorXf::Map(second.data(), size)).norm();
}

}  // namespace

class FederationTest : public QObject {
    Q_OBJECT

private slots:
    void aggregatesEachParameter() {
        const std::vector<ModelUpdate> updates = {{{1, 9}}, {{2, -70}}, {{90, 3}}, {{3, 0}}, {{7, 6}, 4}};
        QCOMPARE(aggregated(updates, Aggregator::Mean), (std::vector<float>{115.5F, -4.25F}));
        QCOMPARE(aggregated(updates, Aggregator::Median), (std::vector<float>{103, 3}));
        QCOMPARE(aggregated(updates, Aggregator::TrimmedMean), (std::vector<float>{104, 3}));
        QCOMPARE(aggregated({{{1, 9}}, {{2, -7}}}, Aggregator::Median), (std::vector<float>{101.5F, 1}));
    }

    void badUpdatesNeverSpoilTheModel() {
        const std::vector<float> untouched = {100, 0};
        for (const Aggregator aggregator : {Aggregator::Mean, Aggregator::Median, Aggregator::TrimmedMean}) {
            QCOMPARE(aggregated({}, aggregator), untouched);
            QCOMPARE(aggregated({{{NAN, 1}}, {{1, -INFINITY}}, {{5, 5}, 0}}, aggregator), untouched);
            QCOMPARE(aggregated({{{NAN, 1}}, {{2, 3}}}, aggregator), (std::vector<float>{102, 3}));
            std::vector<float> large = {3e38F};
            QCOMPARE(applyUpdates(std::vector<ModelUpdate>{{{3e38F}}}, aggregator, 0.2, large), 0);
            QCOMPARE(large[0], 3e38F);
        }
    }

    void spreadsFaultyDevicesOverFogNodes() {
        std::string seats;
        for (const LearnerSeat& seat : seating({.devices = 6, .fogNodes = 2, .lagging = 1, .poisoned = 2})) {
            seats += std::to_string(seat.fog) + (seat.poisoned ? "P" : "") + (seat.lags ? "L " : " ");
        }
        QCOMPARE(seats, "0 0 0P 1L 1 1P ");
        QVERIFY_REFUSED(seating({.devices = 2, .poisoned = 3}), "only 2 learn");
    }

    void hierarchyIsFlatAveragingWhenTheCloudHearsEveryExchange() {
        const auto modelWith = [](Topology topology, int fogNodes, int cloudPeriod) {
            return test::trainedModel(smallPlan({topology, 5, fogNodes, 1, cloudPeriod}, 4 / cloudPeriod));
        };
        const std::vector<float> flat = modelWith(Topology::Flat, 1, 1);
        // Fog nodes of three and two devices, and more fog nodes than devices.
        QVERIFY(distanceBetween(modelWith(Topology::Hierarchical, 2, 1), flat) < 1e-4);
        QVERIFY(distanceBetween(modelWith(Topology::Hierarchical, 9, 1), flat) < 1e-4);
        QVERIFY(distanceBetween(modelWith(Topology::Hierarchical, 2, 4), flat) > 1e-3);
    }

    void everyTopologySpendsItsSteps() {
        for (const Topology topology :
             {Topology::Hierarchical, Topology::Flat, Topology::Centralised, Topology::Alone}) {
            const FederationPlan plan = smallPlan({.topology = topology, .devices = 3}, 2);
            Federation federation(plan);
            while (!federation.finished()) federation.playRound({});
            std::int64_t steps = 0;
            for (const ExchangeRecord& record : federation.history()) steps += record.steps;
            QCOMPARE(steps, plan.steps);
        }
    }

    void nothingChangesWhileNoUpdateArrives() {
        for (const FederationSettings& settings :
             {FederationSettings{.dropout = 1}, FederationSettings{.lagging = 8, .lag = 2},
              FederationSettings{.poisoned = 8, .poison = Poison::NotANumber}}) {
            const FederationPlan plan = smallPlan(settings, 1);
            QCOMPARE(test::trainedModel(plan), Federation(plan).model());
        }
        const FederationPlan late = smallPlan({.lagging = 8, .lag = 2}, 2);
        QVERIFY(test::trainedModel(late) != Federation(late).model());
    }

    void robustAggregatorsResistPoison() {
        const auto harmWith = [](Aggregator aggregator) {
            FederationSettings settings{.topology = Topology::Flat, .aggregator = aggregator};
            const std::vector<float> clean = test::trainedModel(smallPlan(settings, 5));
            settings.poisoned = 1;
            return distanceBetween(test::trainedModel(smallPlan(settings, 5)), clean);
        };
        QVERIFY(harmWith(Aggregator::Median) < harmWith(Aggregator::Mean) / 2);
        QVERIFY(harmWith(Aggregator::TrimmedMean) < harmWith(Aggregator::Mean) / 2);
    }

    void threadsDoNotChangeTheModel() {
        setThreadLimit(1);
        const std::vector<float> alone = test::trainedModel(smallPlan(troubled, 4));
        setThreadLimit(0);
        QCOMPARE(test::trainedModel(smallPlan(troubled, 4)), alone);
    }

    void restoredStateCarriesOnExactly() {
        const FederationPlan plan = smallPlan(troubled, 5);
        Federation first(plan);
        first.playRound({});
        first.playRound({});
        Federation second(plan);
        second.restore(first.state());
        while (!second.finished()) second.playRound({});
        QCOMPARE(second.model(), test::trainedModel(plan));

        FederationState cut = first.state();
        cut.devices[3].resize(100);
        QVERIFY_THROWS_EXCEPTION(BadPacking, second.restore(cut));
    }
};

SIGHTLINE_TEST(FederationTest)
#include "federation_test.moc"
