#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <span>

namespace sightline {

/// Random numbers from libsodium's ChaCha20, so that those which an attacker has seen tell nothing of the others.
class Noise {
public:
    /// With a key from the system.
    Noise();
    /// Repeatable, for experiments: whoever guesses the seed has the key. Each `stream` gives other numbers.
    Noise(std::uint64_t seed, std::span<const double> stream);

    std::uint64_t bits();
    /// Between 0 and 1, and neither.
    double uniform() { return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    double normal();
    Eigen::Vector3d normalVector() { return {normal(), normal(), normal()}; }
    double laplace(double scale);

private:
    std::array<unsigned char, 32> key_{};
    std::uint64_t nonce_ = 0;
    std::array<std::uint64_t, 64> block_{};
    std::size_t used_ = block_.size();
};

}  // namespace sightline
