#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace sightline {

/// What became of a device's update.
enum class Delivery : std::int32_t { Sent, Offline, Late, Poisoned, Rejected };

/// One device's work between two exchanges with its fog node.
struct ExchangeRecord {
    std::int32_t exchange = 0;
    std::int32_t device = 0;
    Delivery delivery = Delivery::Sent;
    /// 0 while it is offline, and the means below are then meaningless.
    std::int32_t steps = 0;
    /// Means per step.
    float reward = 0;
    std::array<float, 5> rewardTerms = {};
    float policyLoss = 0;
    float valueLoss = 0;
    float kl = 0;
    float clipFraction = 0;
    float entropy = 0;
    /// Of the cloud's model after this exchange. Only the last record of some rounds has them.
    float heldOutCover = NAN;
    float heldOutKept = NAN;
};

}  // namespace sightline
