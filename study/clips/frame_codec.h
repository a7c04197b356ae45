#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>
#include <vector>

struct ZSTD_DCtx_s;

// Lossless coding of one frame. The planes G, R−G and B−G each have the row above subtracted, and go through
// Zstandard with a checksum. No frame depends on another, so a player that is late can skip.
namespace sightline::study {

/// `frame` is RGBA. Alpha is not kept.
std::string encodeFrame(const cv::Mat4b& frame);

class FrameDecoder {
public:
    FrameDecoder();

    /// Fills `frame`, which has the coded size and may be part of a larger picture. False if `bytes` are damaged.
    /// The pixels are B, G, R, 255, which a screen takes without conversion.
    [[nodiscard]] bool decode(std::string_view bytes, cv::Mat4b& frame);

private:
    std::shared_ptr<ZSTD_DCtx_s> context_;
    std::vector<std::uint8_t> planes_;
};

}  // namespace sightline::study
