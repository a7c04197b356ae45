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

enum Witnessed : std::uint8_t { Unchecked, Confirmed, Contradicted };

/// What `witness` makes of a pixel of `seer`, which it has at `there`.
Witnessed verdictOn(const SourceFrame& seer, cv::Point own, const SourceFrame& witness, DepthPoint there) {
    const cv::Rect2f inner(1, 1, witness.color.cols - 3.0F, witness.color.rows - 3.0F);
    if (there.nearness <= 0 || !inner.contains({there.x, there.y})) return Unchecked;
    const cv::Point pixel(cvRound(there.x), cvRound(there.y));
    const float seen = witness.nearness(pixel);
    if (agreeingShare * seen > there.nearness) return Unchecked;
    const bool gone = seen < agreeingShare * there.nearness;
    if (!gone && !colorDiffers(seer.color(own), witness.color, pixel)) return Confirmed;
    // Outlines and things thinner than a pixel differ between any two frames.
    const auto [ownLow, ownHigh] = nearnessAround(seer, own);
    const auto [low, high] = nearnessAround(witness, pixel);
    const bool certain = gone ? high < agreeingShare * there.nearness : low > agreeingShare * high;
    return certain && ownLow > agreeingShare * ownHigh ? Contradicted : Unchecked;
}

/// Calls `take(verdict, pixel of seer, pixel of witness)` for the middle of each cell of `seer` that `witness` can
/// judge.
template <typename Take>
void judgeCells(const SourceFrame& seer, const SourceFrame& witness, int side, Take take) {
    const PixelWarp witnessFromSeer = warpBetween(witness.camera, seer.camera);
    for (int y = side / 2; y < seer.color.rows; y += side) {
        for (int x = side / 2; x < seer.color.cols; x += side) {
            const DepthPoint there = witnessFromSeer({float(x), float(y), seer.nearness(y, x)});
            const Witnessed verdict = verdictOn(seer, {x, y}, witness, there);
            if (verdict != Unchecked) take(verdict, cv::Point(x, y), cv::Point(cvRound(there.x), cvRound(there.y)));
        }
    }
}

/// A pixel of the earlier frame in doubt, and the nearness of the surface that was contradicted.
struct Doubt {
    cv::Point pixel;
    float nearness;
    int steps;
};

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
    const int side = 1 << sideBits_;
    const auto cellOf = [&](cv::Point pixel) { return cv::Point(pixel.x >> sideBits_, pixel.y >> sideBits_); };
    cv::Mat1b verdicts(cells_.size(), Unchecked);
    std::vector<Doubt> doubts;
    const auto take = [&](Witnessed verdict, cv::Point pixel) {
        if (verdict == Contradicted) doubts.push_back({pixel, earlier.nearness(pixel), 0});
        verdicts(cellOf(pixel)) = std::max<std::uint8_t>(verdicts(cellOf(pixel)), verdict);
    };
    judgeCells(earlier, current, side, [&](Witnessed verdict, cv::Point own, cv::Point) { take(verdict, own); });
    judgeCells(current, earlier, side, [&](Witnessed verdict, cv::Point, cv::Point there) {
        if (verdict == Contradicted) take(verdict, there);
    });

    constexpr int farthestDoubt = 8;  // cells
    for (std::size_t i = 0; i < doubts.size(); ++i) {
        const Doubt doubt = doubts[i];
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            const cv::Point pixel = doubt.pixel + side * cv::Point(neighbour % 3 - 1, neighbour / 3 - 1);
            if (cv::Rect({}, cells_.size()).contains(cellOf(pixel))) cells_(cellOf(pixel)) = 1;
            if (!cv::Rect({}, earlier.color.size()).contains(pixel) || verdicts(cellOf(pixel)) != Unchecked) continue;
            const auto [low, high] = std::minmax(doubt.nearness, earlier.nearness(pixel));
            if (doubt.steps == farthestDoubt || low < agreeingShare * high) continue;
            verdicts(cellOf(pixel)) = Contradicted;
            doubts.push_back({pixel, doubt.nearness, doubt.steps + 1});
        }
    }
}

}  // namespace sightline
