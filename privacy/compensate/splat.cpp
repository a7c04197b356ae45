#include "privacy/compensate/splat.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "privacy/compensate/splat.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "privacy/compensate/warp_vectors.h"

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {
namespace {

/// The target pixels that one row of a block covers.
struct Footprints {
    HWY_ALIGN std::int32_t left[blockWidth];
    HWY_ALIGN std::int32_t top[blockWidth];
    HWY_ALIGN std::int32_t extraColumns[blockWidth];
    HWY_ALIGN std::int32_t extraRows[blockWidth];
    HWY_ALIGN float nearness[blockWidth];
    std::uint64_t larger;   ///< a bit for each footprint of more than one pixel
    std::uint64_t abreast;  ///< a bit at the start of each vector whose footprints start next to each other in one row
};

struct SplatBand {
    PixelWarp warp;
    float width;
    float firstRow;
    float endRow;
    float longestReach;
    float visibleStep;
    int stride;
};

/// How far the target coordinate `at` (of row `m` of the warp) moves for a step of one source pixel along each axis.
HWY_INLINE Vector spread(const std::array<float, 4>& m, const std::array<float, 4>& last, Vector at) {
    const Floats d;
    return hn::Add(hn::Abs(hn::NegMulAdd(at, hn::Set(d, last[0]), hn::Set(d, m[0]))),
                   hn::Abs(hn::NegMulAdd(at, hn::Set(d, last[1]), hn::Set(d, m[1]))));
}

/// The larger change of nearness towards two opposite neighbours, leaving out those across a depth edge.
HWY_INLINE Vector slope(Vector before, Vector centre, Vector after, Vector jump) {
    const Vector first = hn::AbsDiff(before, centre);
    const Vector second = hn::AbsDiff(after, centre);
    return hn::Max(hn::IfThenElseZero(hn::Lt(first, jump), first), hn::IfThenElseZero(hn::Lt(second, jump), second));
}

HWY_INLINE void projectRow(const cv::Mat1f& source, int left, int y, const SplatBand& band,
                           Footprints& HWY_RESTRICT out) {
    const Floats d;
    const Ints di;
    const auto m = band.warp.rows;
    const float* row = source[y] + left;
    const auto step = static_cast<std::ptrdiff_t>(source.step1());
    const int count = std::min(blockWidth, source.cols - left);
    const Vector one = hn::Set(d, 1);
    const Vector fy = hn::Set(d, static_cast<float>(y));
    const Vector leastJump = hn::Set(d, band.visibleStep);
    const auto [parallaxX, parallaxY] = band.warp.parallaxAt(left + blockWidth / 2.0F, static_cast<float>(y));
    const auto stepAlong = [](float along, float across) {
        return 3 * std::abs(along) < std::abs(across) ? 0 : along > 0 ? 1 : -1;
    };
    const int aheadX = stepAlong(parallaxX, parallaxY);
    const int aheadY = stepAlong(parallaxY, parallaxX);
    const auto lastColumn = hn::Set(di, static_cast<int>(band.width) - 1);
    const auto lastRow = hn::Set(di, static_cast<int>(band.endRow) - 1);
    out.larger = out.abreast = 0;
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d))) {
        const Vector x = hn::Iota(d, static_cast<float>(left + i));
        const Vector own = hn::LoadU(d, row + i);
        const Vector west = hn::LoadU(d, row + i - 1);
        const Vector east = hn::LoadU(d, row + i + 1);
        const Vector north = hn::LoadU(d, row + i - step);
        const Vector south = hn::LoadU(d, row + i + step);
        const Vector jump = hn::Max(leastJump, hn::Mul(own, hn::Set(d, sameSurfaceShare)));

        // The pixel between a near object and the hole that it opens holds some of its colour, so it travels with it.
        const Vector ahead = hn::Max(hn::LoadU(d, row + i + aheadX), hn::LoadU(d, row + i + aheadY * step));
        const Vector nearness = hn::IfThenElse(hn::Gt(hn::Sub(ahead, own), jump), ahead, own);

        const Vector ratio = warpRow(m[2], x, fy, nearness);
        const Vector scale = hn::Div(one, hn::Max(ratio, hn::Set(d, PixelWarp::leastDepthRatio)));
        const Vector atX = hn::Mul(warpRow(m[0], x, fy, nearness), scale);
        const Vector atY = hn::Mul(warpRow(m[1], x, fy, nearness), scale);

        const Vector slopes = hn::Add(slope(west, own, east, jump), slope(north, own, south, jump));
        const Vector half = hn::Mul(scale, hn::Set(d, 0.505F));
        const auto reach = [&](const std::array<float, 4>& axis, Vector at) HWY_ATTR {
            const Vector shift = hn::Abs(hn::NegMulAdd(at, hn::Set(d, m[2][3]), hn::Set(d, axis[3])));
            return hn::Min(hn::Mul(half, hn::MulAdd(shift, slopes, spread(axis, m[2], at))),
                           hn::Set(d, band.longestReach));
        };
        const Vector reachX = reach(m[0], atX);
        const Vector reachY = reach(m[1], atY);
        // A footprint holds the pixel centres within reach. Those far outside the band are cut to just outside it.
        const auto covered = [&](Vector at, Vector reach, float first, float end) HWY_ATTR {
            const Vector widened = hn::Sub(reach, hn::Set(d, 0.5F));
            return std::pair(roundSmall(hn::Clamp(hn::Sub(at, widened), hn::Set(d, first), hn::Set(d, end))),
                             roundSmall(hn::Clamp(hn::Add(at, widened), hn::Set(d, first - 1), hn::Set(d, end - 1))));
        };
        const auto [x0, x1] = covered(atX, reachX, 0, band.width);
        const auto [y0, y1] = covered(atY, reachY, band.firstRow, band.endRow);
        const auto columns = hn::Sub(x1, x0);
        const auto rows = hn::Sub(y1, y0);
        const auto either = hn::Or(columns, rows);
        const auto seen = hn::And(hn::FirstN(d, count - i), hn::Gt(ratio, hn::Set(d, PixelWarp::leastDepthRatio)));
        const auto drawn = hn::And(seen, hn::RebindMask(d, hn::Gt(either, hn::Set(di, -1))));
        // A pixel that draws nothing offers `noNearness` to some pixel of the band, which needs no branch.
        hn::Store(hn::Min(x0, lastColumn), di, out.left + i);
        hn::Store(hn::Min(y0, lastRow), di, out.top + i);
        hn::Store(hn::IfThenElse(drawn, hn::Mul(nearness, scale), hn::Set(d, noNearness)), d, out.nearness + i);
        hn::Store(columns, di, out.extraColumns + i);
        hn::Store(rows, di, out.extraRows + i);
        const auto inLine = hn::And(hn::Eq(x0, hn::Add(hn::Set(di, hn::GetLane(x0)), hn::Iota(di, 0))),
                                    hn::Eq(y0, hn::Set(di, hn::GetLane(y0))));
        out.abreast |= static_cast<std::uint64_t>(hn::AllTrue(d, hn::And(drawn, hn::RebindMask(d, inLine)))) << i;
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, hn::And(seen, hn::RebindMask(d, hn::Gt(either, hn::Zero(di)))), bits.data());
        out.larger |= static_cast<std::uint64_t>(bits[0] | bits[1] << 8U) << i;
    }
}

HWY_INLINE void drawRow(const Footprints& footprints, int count, float* HWY_RESTRICT target, int stride) {
    const auto raise = [](float& pixel, float nearness) HWY_ATTR { pixel = pixel > nearness ? pixel : nearness; };
    const Floats d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    for (int first = 0; first < count; first += lanes) {
        if ((footprints.abreast >> first & 1) != 0) {
            float* pixels = target + footprints.top[first] * stride + footprints.left[first];
            hn::StoreU(hn::Max(hn::LoadU(d, pixels), hn::Load(d, footprints.nearness + first)), d, pixels);
            continue;
        }
        for (int i = first; i < first + lanes; ++i)
            raise(target[footprints.top[i] * stride + footprints.left[i]], footprints.nearness[i]);
    }
    for (std::uint64_t rest = footprints.larger; rest != 0; rest &= rest - 1) {
        const std::size_t i = hwy::Num0BitsBelowLS1Bit_Nonzero64(rest);
        float* corner = target + footprints.top[i] * stride + footprints.left[i];
        const int columns = footprints.extraColumns[i];
        const int rows = footprints.extraRows[i];
        const float nearness = footprints.nearness[i];
        if ((columns | rows) == 1) {
            raise(corner[columns], nearness);
            raise(corner[rows * stride], nearness);
            raise(corner[rows * stride + columns], nearness);
            continue;
        }
        for (int y = 0; y <= rows; ++y) {
            for (int x = 0; x <= columns; ++x) {
                raise(corner[y * stride + x], nearness);
            }
        }
    }
}

/// False only if no pixel of the block can land in the band.
bool mayReach(const SplatBand& band, int left, int top, cv::Vec2f bounds, const cv::Mat1i& wanted) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    cv::Vec2f low(infinity, infinity);
    cv::Vec2f high(-infinity, -infinity);
    int behind = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const DepthPoint point =
            band.warp({static_cast<float>((corner & 1) == 0 ? left - 1 : left + blockWidth),
                       static_cast<float>((corner & 2) == 0 ? top - 1 : top + blockHeight), bounds[corner >> 2]});
        behind += point.nearness < 0 ? 1 : 0;
        low = {std::min(low[0], point.x), std::min(low[1], point.y)};
        high = {std::max(high[0], point.x), std::max(high[1], point.y)};
    }
    if (behind > 0) {
        return behind < 8;
    }
    const float reach = band.longestReach;
    const bool inBand = high[0] > -reach && low[0] < band.width + reach && high[1] > band.firstRow - reach &&
                        low[1] < band.endRow + reach;
    if (!inBand || wanted.empty()) return inBand;
    const auto line = [](float pixel, int lines) {
        return static_cast<int>(std::clamp<float>(pixel / wantedCellSide, 0, lines - 1));
    };
    const cv::Point first(line(low[0], wanted.cols), line(low[1], wanted.rows));
    const cv::Point end(line(high[0] + wantedCellSide, wanted.cols), line(high[1] + wantedCellSide, wanted.rows));
    return wanted(end) + wanted(first) > wanted(first.y, end.x) + wanted(end.y, first.x);
}

}  // namespace

void splatBand(const SourceFrame& source, const PixelWarp& warp, cv::Mat1f& target, int firstRow, int endRow,
               const cv::Mat1i& wanted) {
    // Bounds the work on a surface that almost touches the lens.
    const float longestReach = 8 * std::max(1.0F, std::hypot(warp.rows[0][0], warp.rows[1][0]));
    const SplatBand band{warp,
                         static_cast<float>(target.cols),
                         static_cast<float>(firstRow),
                         static_cast<float>(endRow),
                         longestReach,
                         warp.visibleStep(target.cols, target.rows),
                         static_cast<int>(target.step1())};
    Footprints footprints;
    std::vector<int> lefts;
    for (int top = 0; top < source.nearness.rows; top += blockHeight) {
        lefts.clear();
        for (int left = 0; left < source.nearness.cols; left += blockWidth) {
            if (mayReach(band, left, top, source.blockBounds(top / blockHeight, left / blockWidth), wanted))
                lefts.push_back(left);
        }
        // Going along whole rows lets the processor fetch both pictures ahead.
        for (int y = top; y < std::min(top + blockHeight, source.nearness.rows); ++y) {
            for (const int left : lefts) {
                projectRow(source.nearness, left, y, band, footprints);
                drawRow(footprints, std::min(blockWidth, source.nearness.cols - left), target[0], band.stride);
            }
        }
    }
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline {

HWY_EXPORT(splatBand);

void splatNearness(const SourceFrame& source, const PixelWarp& targetFromSource, cv::Mat1f& target, int firstRow,
                   int endRow, const cv::Mat1i& wanted) {
    HWY_DYNAMIC_DISPATCH(splatBand)(source, targetFromSource, target, firstRow, endRow, wanted);
}

}  // namespace sightline
#endif
