#pragma once

#include <cstdint>
#include <cstring>
#include <opencv2/core/matx.hpp>

namespace sightline {

/// A weighted mean of colours, summed for all channels at once in one word. The weights may total 256.
class ColorSum {
public:
    void add(const cv::Vec4b& color, int weight = 1) {
        std::uint32_t word = 0;
        std::memcpy(&word, color.val, sizeof word);
        channels_ += ((word | std::uint64_t{word} << 24) & 0x00ff00ff00ff00ff) * weight;
        total_ += weight;
    }

    [[nodiscard]] cv::Vec4b mean() const {
        const auto scale = static_cast<std::uint32_t>(65536.0F / static_cast<float>(total_));
        const auto channel = [&](int shift) {
            return static_cast<std::uint8_t>(((channels_ >> shift & 0xffff) * scale + 32768) >> 16);
        };
        return {channel(0), channel(32), channel(16), 255};
    }

private:
    std::uint64_t channels_ = 0;
    int total_ = 0;
};

}  // namespace sightline
