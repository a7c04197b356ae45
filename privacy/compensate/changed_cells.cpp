#include "privacy/compensate/changed_cells.h"

#include <algorithm>
#include <bit>

#include "privacy/compensate/pixel_warp.h"

namespace sightline {
namespace {

bool colorDiffers(const cv::Vec4b& color, const cv::Mat4b& picture, cv::Point centre) {
    constexpr int tolerance = 32;
    for (int channel = 0; channel < 3; ++channel) {
        if (std::abs(color[channel] - picture(centre)[channel]) <= tolerance) continue;
        int low = 255;
        int high = 0;
        for (int i = 0; i < 9; ++i) {
            const int value = picture(centre.y + i / 3 - 1, centre.x + i % 3 - 1)[channel];
            low = std::min(low, value);
            high = std::max(high, value);
        }
        if (color[channel] < low - tolerance || color[channel] > high + tolerance) return true;
    }
    return false;
}

/// Calls `found(pixel of seer, pixel of witness)` for each sample of `seer` that `witness` sees through or sees
/// otherwise.
template <typename Found>
void findContradictions(const SourceFrame& seer, const SourceFrame& witness, int side, Found found) {
    const PixelWarp witnessFromSeer = warpBetween(witness.camera, seer.camera);
    const cv::Rect2f inner(1, 1, witness.color.cols - 3.0F, witness.color.rows - 3.0F);
    for (int y = side / 2; y < seer.color.rows; y += side) {
        for (int x = side / 2; x < seer.color.cols; x += side) {
            const DepthPoint there = witnessFromSeer({float(x), float(y), seer.nearness(y, x)});
            if (there.nearness <= 0 || !inner.contains({there.x, there.y})) continue;
            const cv::Point pixel(cvRound(there.x), cvRound(there.y));
            const float seen = witness.nearness(pixel);
            if (agreeingShare * seen > there.nearness) continue;
            const bool gone = seen < agreeingShare * there.nearness;
            if (!gone && !colorDiffers(seer.color(y, x), witness.color, pixel)) continue;
            // Outlines and things thinner than a pixel differ between any two frames.
            const auto [ownLow, ownHigh] = nearnessAround(seer, {x, y});
            const auto [low, high] = nearnessAround(witness, pixel);
            const bool certain = gone ? high < agreeingShare * there.nearness : low > agreeingShare * high;
            if (certain && ownLow > agreeingShare * ownHigh) found(cv::Point(x, y), pixel);
        }
    }
}

}  // namespace

std::pair<float, float> nearnessAround(const SourceFrame& frame, cv::Point pixel) {
    const float* centre = &frame.nearness(pixel);
    const auto stride = static_cast<std::ptrdiff_t>(frame.nearness.step1());
    float low = *centre;
    float high = low;
    for (const float* row : {centre - stride, centre, centre + stride}) {
        low = std::min({low, row[-1], row[0], row[1]});
        high = std::max({high, row[-1], row[0], row[1]});
    }
    return {low, high};
}

ChangedCells::ChangedCells(const SourceFrame& earlier, const SourceFrame& current)
    : sideBits_(std::max(2, static_cast<int>(std::bit_width(static_cast<unsigned>(earlier.color.rows))) - 5)),
      cells_((earlier.color.rows >> sideBits_) + 1, (earlier.color.cols >> sideBits_) + 1, std::uint8_t{0}) {
    const auto mark = [&](cv::Point pixel) {
        const cv::Rect around((pixel.x >> sideBits_) - 1, (pixel.y >> sideBits_) - 1, 3, 3);
        cells_(around & cv::Rect({}, cells_.size())) = 1;
    };
    findContradictions(earlier, current, 1 << sideBits_, [&](cv::Point inEarlier, cv::Point) { mark(inEarlier); });
    findContradictions(current, earlier, 1 << sideBits_, [&](cv::Point, cv::Point inEarlier) { mark(inEarlier); });
}

}  // namespace sightline
