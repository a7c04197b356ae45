#include "study/clips/frame_codec.h"

#include <zstd.h>

#include <stdexcept>

namespace sightline::study {
namespace {

using Byte = std::uint8_t;

void subtractRow(const Byte* __restrict rgba, const Byte* __restrict above, int width, Byte* __restrict green,
                 Byte* __restrict red, Byte* __restrict blue) {
    for (int x = 0; x < width; ++x) {
        green[x] = rgba[4 * x + 1] - above[4 * x + 1];
        red[x] = rgba[4 * x] - above[4 * x] - green[x];
        blue[x] = rgba[4 * x + 2] - above[4 * x + 2] - green[x];
    }
}

void addRow(const Byte* __restrict green, const Byte* __restrict red, const Byte* __restrict blue,
            const Byte* __restrict above, int width, Byte* __restrict bgra) {
    for (int x = 0; x < width; ++x) {
        bgra[4 * x] = above[4 * x] + blue[x] + green[x];
        bgra[4 * x + 1] = above[4 * x + 1] + green[x];
        bgra[4 * x + 2] = above[4 * x + 2] + red[x] + green[x];
        bgra[4 * x + 3] = above[4 * x + 3];
    }
}

/// Stands above the first row.
cv::Mat4b blackRow(int width) {
    return cv::Mat4b(1, width, cv::Vec4b(0, 0, 0, 255));
}

}  // namespace

std::string encodeFrame(const cv::Mat4b& frame) {
    const std::size_t plane = frame.total();
    std::vector<Byte> planes(3 * plane);
    const cv::Mat4b black = blackRow(frame.cols);
    for (int y = 0; y < frame.rows; ++y) {
        Byte* green = planes.data() + static_cast<std::size_t>(y) * frame.cols;
        subtractRow(frame.ptr(y), y == 0 ? black.ptr() : frame.ptr(y - 1), frame.cols, green, green + plane,
                    green + 2 * plane);
    }
    const std::shared_ptr<ZSTD_CCtx> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string bytes(ZSTD_compressBound(planes.size()), '\0');
    const std::size_t size = ZSTD_compress2(context.get(), bytes.data(), bytes.size(), planes.data(), planes.size());
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    bytes.resize(size);
    return bytes;
}

FrameDecoder::FrameDecoder() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {}

bool FrameDecoder::decode(std::string_view bytes, cv::Mat4b& frame) {
    const std::size_t plane = frame.total();
    planes_.resize(3 * plane);
    if (ZSTD_decompressDCtx(context_.get(), planes_.data(), planes_.size(), bytes.data(), bytes.size()) != 3 * plane) {
        return false;
    }
    const cv::Mat4b black = blackRow(frame.cols);
    for (int y = 0; y < frame.rows; ++y) {
        const Byte* green = planes_.data() + static_cast<std::size_t>(y) * frame.cols;
        addRow(green, green + plane, green + 2 * plane, y == 0 ? black.ptr() : frame.ptr(y - 1), frame.cols,
               frame.ptr(y));
    }
    return true;
}

}  // namespace sightline::study
