#include "learning/federation/federation_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/base/error.h"

namespace sightline {

SettingList FederationSettings::describe() {
    return {
        Setting(
            "topology", enumTarget(&topology), "Topology",
            "Fog nodes and a cloud; one flat average; one learner with all devices' data; or the first device alone.")
            .oneOf({"hierarchical", "flat", "centralised", "alone"}),
        Setting("devices", &devices, "Devices", "Headsets that learn.").between(1, 4096),
        Setting("fog_nodes", &fogNodes, "Fog nodes", "Each combines the updates of its devices.").between(1, 4096),
        Setting("t1", &fogPeriod, "T₁", "PPO updates between two exchanges with the fog node.")
            .between(1, 10'000)
            .advanced(),
        Setting("t2", &cloudPeriod, "T₂", "Fog exchanges between two exchanges with the cloud.")
            .between(1, 10'000)
            .advanced(),
        Setting("aggregator", enumTarget(&aggregator), "Aggregator", "How fog nodes and the cloud combine updates.")
            .oneOf({"mean", "median", "trimmed-mean"}),
        Setting("trim", &trim, "Trim", "The share that the trimmed mean drops at each end.").between(0, 0.5).advanced(),
        Setting("dropout", &dropout, "Dropout", "The chance that a device misses an exchange.")
            .between(0, 1)
            .advanced(),
        Setting("lagging", &lagging, "Lagging devices", "Devices whose updates arrive late.")
            .between(0, 4096)
            .advanced(),
        Setting("lag", &lag, "Lag", "How many exchanges late they arrive.").between(1, 100).advanced(),
        Setting("poisoned", &poisoned, "Poisoned devices", "Devices that send harmful updates.")
            .between(0, 4096)
            .advanced(),
        Setting("poison", enumTarget(&poison), "Poison",
                "Their update reversed or random, at ten times its size, or NaN.")
            .oneOf({"reverse", "noise", "nan"})
            .advanced(),
        Setting("clip_norm", &clipNorm, "Update norm",
                "A device shortens each update to this length. 0 leaves it as it is.")
            .between(0, 1000)
            .advanced(),
        Setting("update_noise", &noiseMultiplier, "Update noise",
                "It then adds Gaussian noise of this many times that length to every parameter.")
            .between(0, 1000)
            .advanced(),
        Setting("delta", &delta, "δ", "The δ at which that noise's ε is given.").between(1e-12, 0.1).advanced()};
}

int fogCount(const FederationSettings& settings) {
    return settings.topology == Topology::Hierarchical ? settings.fogNodes : 1;
}

int devicesInUse(const FederationSettings& settings) {
    return settings.topology == Topology::Alone ? 1 : settings.devices;
}

std::vector<LearnerSeat> seating(const FederationSettings& settings) {
    const bool single = settings.topology == Topology::Alone || settings.topology == Topology::Centralised;
    const int learners = single ? 1 : settings.devices;
    if (std::max(settings.poisoned, settings.lagging) > learners) {
        throw InputError(fmt::format("{} poisoned and {} lagging devices were asked for, but only {} learn",
                                     settings.poisoned, settings.lagging, learners));
    }
    std::vector<LearnerSeat> seats(learners);
    std::vector<int> fromEndOfFog(learners);
    for (int device = learners - 1; device >= 0; --device) {
        seats[device].fog = device * fogCount(settings) / learners;
        const bool lastInFog = device == learners - 1 || seats[device + 1].fog != seats[device].fog;
        fromEndOfFog[device] = lastInFog ? 0 : fromEndOfFog[device + 1] + 1;
    }
    std::vector<int> order(learners);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int device) { return fromEndOfFog[device]; });
    for (int index = 0; index < settings.poisoned; ++index) seats[order[index]].poisoned = true;
    for (int index = 0; index < settings.lagging; ++index) seats[order[learners - 1 - index]].lags = true;
    return seats;
}

}  // namespace sightline
