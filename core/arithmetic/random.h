#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

namespace sightline {

/// A SplitMix64 stream whose draws are the same with every standard library. Each consumer takes its own `stream`.
/// It is not cryptographic.
class Random {
public:
    explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0) : state_(mix(mix(seed + step) + stream)) {}

    std::uint64_t bits() { return mix(state_ += step); }
    /// In [0, 1).
    double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    /// In [0, count).
    int below(int count) { return static_cast<int>(((bits() >> 32) * static_cast<std::uint64_t>(count)) >> 32); }
    bool chance(double probability) { return uniform() < probability; }

    /// Standard normal, by Box–Muller.
    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <typename Items>
    void shuffle(Items& items) {
        for (int last = static_cast<int>(items.size()) - 1; last > 0; --last) {
            std::swap(items[last], items[below(last + 1)]);
        }
    }

private:
    static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

    static constexpr std::uint64_t mix(std::uint64_t value) {
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        return value ^ (value >> 31);
    }

    std::uint64_t state_;
};

}  // namespace sightline
