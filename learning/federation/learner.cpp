#include "learning/federation/learner.h"

#include <Eigen/Core>

#include "core/arithmetic/random.h"
#include "core/cluster/packing.h"
#include "learning/federation/update_privacy.h"

namespace sightline {
namespace {

constexpr float poisonStrength = 10;

/// Stream 0 draws the first model. Exchange -1 draws the first episodes.
Random deviceRandom(std::uint64_t seed, int device, int exchange) {
    return Random(seed, (static_cast<std::uint64_t>(device + 1) << 32) + static_cast<std::uint64_t>(exchange + 1));
}

void corrupt(std::vector<float>& change, Poison poison, Random& random) {
    Eigen::Map<Eigen::ArrayXf> values(change.data(), std::ssize(change));
    const float size = poisonStrength * std::sqrt(values.square().mean());
    switch (poison) {
    case Poison::Reverse:
        values *= -poisonStrength;
        break;
    case Poison::Noise:
        for (float& value : values) value = size * static_cast<float>(random.normal());
        break;
    case Poison::NotANumber:
        values = std::numeric_limits<float>::quiet_NaN();
        break;
    }
}

}  // namespace

Learner::Learner(const FederationPlan& plan, int index, const LearnerSeat& seat)
    : plan_(plan),
      index_(index),
      seat_(seat),
      stands_(plan.federation.topology == Topology::Centralised ? plan.federation.devices : 1) {
    Random random = deviceRandom(plan.seed, index, -1);
    std::vector<EpisodeLog> logs(static_cast<std::size_t>(plan.ppo.environments) * stands_);
    for (EpisodeLog& log : logs) log.seed = random.bits();
    startEnvironments(logs);
    const std::size_t size = ActorCritic(plan.task, plan.ppo).size;
    adam_ = {std::vector<float>(size), std::vector<float>(size)};
}

void Learner::startEnvironments(const std::vector<EpisodeLog>& logs) {
    environments_.clear();
    for (std::size_t slot = 0; slot < logs.size(); ++slot) {
        const std::size_t device = index_ + slot / plan_.ppo.environments;
        environments_.emplace_back(plan_.environments[device % plan_.environments.size()](), plan_.task, logs[slot]);
    }
}

Learner::Report Learner::work(const std::vector<float>& fogModel, int exchange, double done, const Progress& progress) {
    Random random = deviceRandom(plan_.seed, index_, exchange);
    if (random.chance(plan_.federation.dropout)) return {{exchange, index_, Delivery::Offline}, {}};

    std::vector<float> change = fogModel;
    Report report{learn(change, done, random, progress), {}};
    report.record.exchange = exchange;
    std::ranges::transform(change, fogModel, change.begin(), std::minus());
    if (!allFinite(change)) {
        // Its optimiser is as spoiled as its model was, and would spoil every later update.
        std::ranges::fill(adam_.mean, 0.0F);
        std::ranges::fill(adam_.meanSquare, 0.0F);
        adam_.steps = 0;
    }
    privatise(change, plan_.federation, random);
    if (seat_.lags) report.record.delivery = Delivery::Late;
    if (seat_.poisoned) {
        corrupt(change, plan_.federation.poison, random);
        report.record.delivery = Delivery::Poisoned;
    }
    if (!allFinite(change)) report.record.delivery = Delivery::Rejected;

    delayed_.push_back(std::move(change));
    if (std::ssize(delayed_) > (seat_.lags ? plan_.federation.lag : 0)) {
        report.update = {std::move(delayed_.front())};
        delayed_.pop_front();
    }
    return report;
}

ExchangeRecord Learner::learn(std::vector<float>& model, double done, Random& random, const Progress& progress) {
    PpoSettings ppo = plan_.ppo;
    if (ppo.anneal) ppo.learningRate *= 1 - done;
    const std::size_t buffer = static_cast<std::size_t>(ppo.bufferSize) * stands_;
    const float share = 1.0F / static_cast<float>(plan_.federation.fogPeriod);
    thread_local Rollout rollout;
    ExchangeRecord record{.device = index_};
    for (int update = 0; update < plan_.federation.fogPeriod; ++update) {
        collect(environments_, plan_.task, ppo, model, buffer, random, rollout, progress);
        const PpoHealth health = ppoUpdate(plan_.task, ppo, rollout, random, model, adam_, progress);

        record.steps += static_cast<int>(rollout.steps());
        for (std::size_t term = 0; term < rollout.rewardTermSums.size(); ++term) {
            const auto mean = static_cast<float>(rollout.rewardTermSums[term] / static_cast<double>(rollout.steps()));
            record.rewardTerms.at(term) += share * mean;
            record.reward += share * mean;
        }
        record.policyLoss += share * static_cast<float>(health.policyLoss);
        record.valueLoss += share * static_cast<float>(health.valueLoss);
        record.kl += share * static_cast<float>(health.kl);
        record.clipFraction += share * static_cast<float>(health.clipFraction);
        record.entropy += share * static_cast<float>(health.entropy);
        // Actions that are not numbers must not reach an environment.
        if (!allFinite(model)) break;
    }
    return record;
}

std::string Learner::pack() const {
    Packer packer;
    packer.put(adam_.mean).put(adam_.meanSquare).putNumber(adam_.steps);
    for (const RunningEnvironment& environment : environments_) {
        packer.putNumber(environment.log().seed).put(environment.log().actions);
        if (plan_.ppo.memory > 0) packer.put(environment.log().actorMemory).put(environment.log().criticMemory);
    }
    packer.putNumber(delayed_.size());
    for (const std::vector<float>& change : delayed_) packer.put(change);
    return packer.bytes();
}

void Learner::unpack(const std::string& bytes) {
    Unpacker unpacker(bytes);
    const std::size_t size = adam_.mean.size();
    adam_ = {unpacker.takeFloats(size), unpacker.takeFloats(size), unpacker.takeNumber()};
    std::vector<EpisodeLog> logs(environments_.size());
    const auto floats = [&] { return unpacker.take<std::vector<float>>(); };
    for (EpisodeLog& log : logs) {
        log = plan_.ppo.memory > 0 ? EpisodeLog{unpacker.takeNumber(), floats(), floats(), floats()}
                                   : EpisodeLog{unpacker.takeNumber(), floats()};
    }
    startEnvironments(logs);
    delayed_.clear();
    for (std::uint64_t count = unpacker.takeNumber(); count > 0; --count) delayed_.push_back(unpacker.takeFloats(size));
}

}  // namespace sightline
