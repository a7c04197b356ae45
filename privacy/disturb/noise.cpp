#include "privacy/disturb/noise.h"

#include <sodium.h>

#include <cmath>
#include <numbers>
#include <stdexcept>
#include <vector>

namespace sightline {
namespace {

void startSodium() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
}

template <typename Value>
unsigned char* bytesAt(Value* values) {
    return reinterpret_cast<unsigned char*>(values);
}

}  // namespace

Noise::Noise() {
    startSodium();
    randombytes_buf(key_.data(), key_.size());
}

Noise::Noise(std::uint64_t seed, std::span<const double> stream) {
    startSodium();
    std::vector<std::uint64_t> words{seed};
    // Coarsely, so that a recording keeps its noise when it is saved and read again.
    constexpr double stepsPerUnit = 997;
    for (const double value : stream) words.push_back(std::llround(value * stepsPerUnit));
    crypto_generichash(key_.data(), key_.size(), bytesAt(words.data()), words.size() * sizeof(seed), nullptr, 0);
}

std::uint64_t Noise::bits() {
    if (used_ == block_.size()) {
        crypto_stream_chacha20(bytesAt(block_.data()), sizeof(block_), bytesAt(&nonce_), key_.data());
        ++nonce_;
        used_ = 0;
    }
    return block_[used_++];
}

double Noise::normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

double Noise::laplace(double scale) {
    const double share = uniform(-1, 1);
    return std::copysign(scale * std::log(std::abs(share)), share);
}

}  // namespace sightline
