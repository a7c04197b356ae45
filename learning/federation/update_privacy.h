#pragma once

#include "core/arithmetic/random.h"
#include "learning/federation/exchange_record.h"
#include "learning/federation/federation_settings.h"

// Differential privacy for all that one device has seen, against its fog node and everyone beyond.
namespace sightline {

/// Clips an update and adds noise, as the settings say.
void privatise(std::vector<float>& change, const FederationSettings& settings, Random& random);

/// The least ε at which `updates` such updates are (ε, δ)-private. Two clipped updates lie at most twice the norm
/// apart, and Gaussian mechanisms compose exactly (Dong, Roth and Su, 2022). Infinite without noise.
double epsilonAfter(int updates, double noiseMultiplier, double delta);

/// For the device that has sent the most. Nothing if there is no guarantee: without noise, or where one learner is
/// handed the devices' data.
std::optional<double> epsilonSpent(const FederationSettings& settings, std::span<const ExchangeRecord> history);

}  // namespace sightline
