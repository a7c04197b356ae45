#include "learning/federation/federation.h"

#include <algorithm>

#include "core/arithmetic/random.h"
#include "core/process/parallel.h"
#include "learning/federation/record_packing.h"

namespace sightline {

Federation::Federation(FederationPlan plan, Cluster cluster)
    : plan_(std::move(plan)), cluster_(std::move(cluster)), seats_(seating(plan_.federation)), devices_(seats_.size()) {
    const FederationSettings& settings = plan_.federation;
    const std::int64_t sources = devicesInUse(settings);
    const std::int64_t perRound = sources * plan_.ppo.bufferSize * settings.fogPeriod * settings.cloudPeriod;
    roundsPlanned_ = static_cast<int>((plan_.steps + perRound - 1) / perRound);
    Random random(plan_.seed);
    firstModel_ = model_ = initialModel(plan_.task, plan_.ppo, random);
    parallelFor(static_cast<int>(seats_.size()), [&](int index) {
        if (rankOf(seats_[index].fog) == cluster_.rank)
            devices_[index] = std::make_unique<Learner>(plan_, index, seats_[index]);
    });
}

void Federation::playRound(const Progress& progress) {
    const FederationSettings& settings = plan_.federation;
    // Each holds its fog node's model until the end of the round, and then its change.
    std::vector<ModelUpdate> fogs(fogCount(settings), {{}, 0});
    for (int fog = cluster_.rank; fog < std::ssize(fogs); fog += cluster_.size) fogs[fog].change = model_;

    std::vector<ExchangeRecord> records;
    for (int step = 0; step < settings.cloudPeriod; ++step) {
        const int exchange = rounds_ * settings.cloudPeriod + step;
        const double done = static_cast<double>(exchange) / settings.cloudPeriod / roundsPlanned_;
        std::vector<Learner::Report> reports(devices_.size());
        parallelFor(static_cast<int>(devices_.size()), [&](int index) {
            if (devices_[index])
                reports[index] = devices_[index]->work(fogs[seats_[index].fog].change, exchange, done, progress);
        });

        std::vector<std::vector<ModelUpdate>> received(fogs.size());
        for (std::size_t index = 0; index < devices_.size(); ++index) {
            if (devices_[index]) records.push_back(reports[index].record);
            if (reports[index].update) received[seats_[index].fog].push_back(std::move(*reports[index].update));
        }
        parallelFor(static_cast<int>(fogs.size()), [&](int fog) {
            fogs[fog].reports += applyUpdates(received[fog], settings.aggregator, settings.trim, fogs[fog].change);
        });
    }
    for (ModelUpdate& fog : fogs) std::ranges::transform(fog.change, model_, fog.change.begin(), std::minus());
    exchangeWithCloud(fogs, records);
    ++rounds_;

    constexpr int exams = 12;
    // They come closer together early on, when a model changes fastest.
    const auto examsBy = [&](int rounds) {
        return static_cast<int>(exams * std::sqrt(double(rounds) / roundsPlanned_));
    };
    if (plan_.examine && examsBy(rounds_) > examsBy(rounds_ - 1)) {
        const double done = static_cast<double>(rounds_) / roundsPlanned_;
        const HeldOutScore score = plan_.examine(model_, progress.part(done, done));
        history_.back().heldOutCover = score.cover;
        history_.back().heldOutKept = score.kept;
    }
}

void Federation::exchangeWithCloud(const std::vector<ModelUpdate>& fogs, const std::vector<ExchangeRecord>& records) {
    const int fogTotal = static_cast<int>(fogs.size());
    Packer message;
    putRecords(message, records);
    for (int fog = cluster_.rank; fog < fogTotal; fog += cluster_.size)
        message.put(fogs[fog].change).putNumber(fogs[fog].reports);

    const std::vector<std::string> messages = cluster_.allGather(message.bytes());
    std::vector<ModelUpdate> updates(fogTotal);
    const std::ptrdiff_t firstNew = std::ssize(history_);
    for (int rank = 0; rank < cluster_.size; ++rank) {
        Unpacker unpacker(messages[rank]);
        std::ranges::copy(takeRecords(unpacker), std::back_inserter(history_));
        for (int fog = rank; fog < fogTotal; fog += cluster_.size) {
            updates[fog] = {unpacker.takeFloats(model_.size()), static_cast<int>(unpacker.takeNumber())};
        }
    }
    std::ranges::sort(history_.begin() + firstNew, history_.end(), {},
                      [](const ExchangeRecord& record) { return std::pair(record.exchange, record.device); });
    applyUpdates(updates, plan_.federation.aggregator, plan_.federation.trim, model_);
}

FederationState Federation::state() const {
    Packer message;
    for (const auto& device : devices_) message.put(device ? device->pack() : std::string());
    FederationState state{rounds_, model_, history_, std::vector<std::string>(devices_.size())};
    for (const std::string& bytes : cluster_.allGather(message.bytes())) {
        Unpacker unpacker(bytes);
        for (std::string& device : state.devices) device += unpacker.take<std::string>();
    }
    return state;
}

void Federation::restore(FederationState state) {
    if (state.model.size() != model_.size() || state.devices.size() != devices_.size()) throw BadPacking();
    parallelFor(static_cast<int>(devices_.size()), [&](int index) {
        if (devices_[index]) devices_[index]->unpack(state.devices[index]);
    });
    rounds_ = state.rounds;
    model_ = std::move(state.model);
    history_ = std::move(state.history);
}

}  // namespace sightline
