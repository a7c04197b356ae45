#pragma once

#include "core/settings/settings.h"
#include "learning/federation/aggregate.h"

namespace sightline {

enum class Topology { Hierarchical, Flat, Centralised, Alone };
enum class Poison { Reverse, Noise, NotANumber };

/// Who learns, and how updates are combined: the paper's Algorithm 1, and the ways in which devices fail.
struct FederationSettings {
    Topology topology = Topology::Hierarchical;
    int devices = 8;
    int fogNodes = 2;
    int fogPeriod = 1;
    int cloudPeriod = 2;
    Aggregator aggregator = Aggregator::Mean;
    double trim = 0.25;
    double dropout = 0;
    int lagging = 0;
    int lag = 3;
    int poisoned = 0;
    Poison poison = Poison::Reverse;
    /// 0 switches either off.
    double clipNorm = 0;
    double noiseMultiplier = 0;
    double delta = 1e-5;

    SettingList describe();
};

/// One learner's place in the federation.
struct LearnerSeat {
    int fog = 0;
    bool lags = false;
    bool poisoned = false;
};

/// One for each learner: every device, or just one if it is alone or the training is centralised. Fog nodes get runs of
/// neighbouring devices, and faulty devices are spread evenly over them.
std::vector<LearnerSeat> seating(const FederationSettings& settings);
int fogCount(const FederationSettings& settings);
/// Devices whose experience is learned from.
int devicesInUse(const FederationSettings& settings);

}  // namespace sightline
