#include "privacy/compensate/resample.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "privacy/compensate/resample.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "privacy/compensate/warp_vectors.h"

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {
namespace {

constexpr int phaseBits = 5;
constexpr int phases = 1 << phaseBits;

/// The four taps of one phase, laid out as the vector code multiplies them.
struct alignas(64) CubicTaps {
    std::int8_t down[2][16];  ///< They sum to 2^6. Taps 0 and 1 alternate, then taps 2 and 3.
    std::int16_t across[16];  ///< They sum to 2^14. Each repeats for the four channels.
};

std::array<int, 4> catmullRom(int phase, int sum) {
    const double t = static_cast<double>(phase) / phases;
    const int before = cvRound(sum * -0.5 * t * (1 - t) * (1 - t));
    const int next = cvRound(sum * t * (0.5 + t * (2 - 1.5 * t)));
    const int after = cvRound(sum * -0.5 * t * t * (1 - t));
    return {before, sum - before - next - after, next, after};
}

const CubicTaps* cubicTable() {
    static const auto table = [] {
        std::array<CubicTaps, phases> taps{};
        for (int phase = 0; phase < phases; ++phase) {
            for (int i = 0; i < 16; ++i) {
                taps[phase].down[0][i] = static_cast<std::int8_t>(catmullRom(phase, 1 << 6)[i % 2]);
                taps[phase].down[1][i] = static_cast<std::int8_t>(catmullRom(phase, 1 << 6)[2 + i % 2]);
                taps[phase].across[i] = static_cast<std::int16_t>(catmullRom(phase, 1 << 14)[i / 4]);
            }
        }
        return taps;
    }();
    return table.data();
}

/// Four fraction bits remain after filtering: 8 rounds them, and 2 makes up for four products that were rounded down.
constexpr int rounding = 8 + 2;

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void filterPatch(const std::uint8_t* corner, std::size_t stride, const CubicTaps& x, const CubicTaps& y,
                            std::uint8_t* out) {
    for (int channel = 0; channel < 4; ++channel) {
        int sum = rounding;
        for (int at = channel; at < 16; at += 4) {
            int down = 0;
            for (int row = 0; row < 4; ++row) down += corner[row * stride + at] * y.down[row / 2][row % 2];
            sum += down * x.across[at] >> 16;
        }
        out[channel] = static_cast<std::uint8_t>(std::clamp(sum >> 4, 0, 255));
    }
}
#else
/// Multiplies bytes by signed weights and adds neighbouring products. Highway 1.0 has no name for the x86 instruction.
HWY_INLINE hn::Vec128<std::int16_t> weighPairs(hn::Vec128<std::uint8_t> pairs, const std::int8_t* weights) {
    const hn::Full128<std::int16_t> d;
    const auto both = hn::Load(hn::Full128<std::int8_t>(), weights);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
    return hn::BitCast(d, hn::Vec128<std::int16_t>{_mm_maddubs_epi16(pairs.raw, both.raw)});
#else
    const auto first = hn::And(hn::BitCast(d, pairs), hn::Set(d, 255));
    const auto second = hn::BitCast(d, hn::ShiftRight<8>(hn::BitCast(hn::Full128<std::uint16_t>(), pairs)));
    return hn::Add(hn::Mul(first, hn::ShiftRight<8>(hn::ShiftLeft<8>(hn::BitCast(d, both)))),
                   hn::Mul(second, hn::ShiftRight<8>(hn::BitCast(d, both))));
#endif
}

/// Filters the 4 x 4 pixels from `corner` on.
HWY_INLINE void filterPatch(const std::uint8_t* corner, std::size_t stride, const CubicTaps& x, const CubicTaps& y,
                            std::uint8_t* out) {
    const hn::Full128<std::uint8_t> bytes;
    const hn::Full128<std::int16_t> d;
    const hn::Full64<std::int16_t> half;
    const hn::Full32<std::uint8_t> pixel;
    const auto row0 = hn::LoadU(bytes, corner);
    const auto row1 = hn::LoadU(bytes, corner + stride);
    const auto row2 = hn::LoadU(bytes, corner + 2 * stride);
    const auto row3 = hn::LoadU(bytes, corner + 3 * stride);
    const auto left = hn::Add(weighPairs(hn::InterleaveLower(bytes, row0, row1), y.down[0]),
                              weighPairs(hn::InterleaveLower(bytes, row2, row3), y.down[1]));
    const auto right = hn::Add(weighPairs(hn::InterleaveUpper(bytes, row0, row1), y.down[0]),
                               weighPairs(hn::InterleaveUpper(bytes, row2, row3), y.down[1]));
    const auto pairs = hn::Add(hn::MulHigh(left, hn::Load(d, x.across)), hn::MulHigh(right, hn::Load(d, x.across + 8)));
    const auto sum = hn::Add(hn::Add(hn::LowerHalf(half, pairs), hn::UpperHalf(half, pairs)), hn::Set(half, rounding));
    hn::StoreU(hn::DemoteTo(pixel, hn::ShiftRight<4>(sum)), pixel, out);
}
#endif

/// Safe anywhere. x and y count phases.
HWY_NOINLINE void filterAt(const cv::Mat4b& source, int x, int y, std::uint8_t* out) {
    const int left = (x >> phaseBits) - 1;
    const int top = (y >> phaseBits) - 1;
    const CubicTaps& across = cubicTable()[x & (phases - 1)];
    const CubicTaps& down = cubicTable()[y & (phases - 1)];
    if (left >= 0 && top >= 0 && left + 4 <= source.cols && top + 4 <= source.rows) {
        filterPatch(source(top, left).val, source.step, across, down, out);
        return;
    }
    std::array<std::uint8_t, 64> patch{};
    for (int i = 0; i < 16; ++i) {
        const int row = std::clamp(top + i / 4, 0, source.rows - 1);
        std::memcpy(&patch[4 * i], source(row, std::clamp(left + i % 4, 0, source.cols - 1)).val, 4);
    }
    filterPatch(patch.data(), 16, across, down, out);
}

constexpr int chunkPixels = 128;

/// Where some pixels of a row read the source.
struct Readings {
    HWY_ALIGN std::int32_t x[chunkPixels];
    HWY_ALIGN std::int32_t y[chunkPixels];
    /// In bytes; negative if the patch hangs over the edge.
    HWY_ALIGN std::int32_t corner[chunkPixels];
};

HWY_INLINE void locate(const cv::Mat4b& source, const PixelWarp& sourceFromTarget, const float* nearness,
                       cv::Point start, int count, Readings& out) {
    const Floats d;
    const Ints di;
    const PixelWarp warp = sourceFromTarget;
    const int lastX = source.cols - 1;
    const int lastY = source.rows - 1;
    const auto stride = hn::Set(di, static_cast<int>(source.step));
    const auto tooSmall = hn::Set(di, lastX >= 3 && lastY >= 3 ? 0 : -1);
    const Vector row = hn::Set(d, static_cast<float>(start.y));
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d))) {
        Vector x = hn::Iota(d, static_cast<float>(start.x + i));
        Vector y = row;
        Vector near = hn::LoadU(d, nearness + i);
        const auto hole = hn::RebindMask(di, hn::Lt(near, hn::Zero(d)));
        warpPoints(warp, x, y, near);
        const auto atX = roundSmall(hn::Clamp(x, hn::Zero(d), hn::Set(d, float(lastX))), phases);
        const auto atY = roundSmall(hn::Clamp(y, hn::Zero(d), hn::Set(d, float(lastY))), phases);
        const auto left = hn::Sub(hn::ShiftRight<phaseBits>(atX), hn::Set(di, 1));
        const auto top = hn::Sub(hn::ShiftRight<phaseBits>(atY), hn::Set(di, 1));
        const auto room = hn::Or(hn::Or(left, hn::Sub(hn::Set(di, lastX - 3), left)),
                                 hn::Or(top, hn::Sub(hn::Set(di, lastY - 3), top)));
        const auto corner = hn::Or(hn::Add(hn::Mul(top, stride), hn::ShiftLeft<2>(left)), hn::BroadcastSignBit(room));
        // Holes read the first patch, which costs less than a branch.
        hn::Store(hn::Or(hn::IfThenZeroElse(hole, corner), tooSmall), di, out.corner + i);
        hn::Store(atX, di, out.x + i);
        hn::Store(atY, di, out.y + i);
    }
}

#if HWY_TARGET != HWY_SCALAR
using Pixels = hn::RebindToUnsigned<Floats>;
/// Two channels of each pixel.
using ChannelPairs = hn::Repartition<std::int16_t, Floats>;

/// `catmullRom` for each lane, in both halves of its word.
HWY_INLINE void tapsOf(const std::int32_t* places, int sum, hn::Vec<ChannelPairs>& before, hn::Vec<ChannelPairs>& own,
                       hn::Vec<ChannelPairs>& next, hn::Vec<ChannelPairs>& after) {
    const Floats d;
    const Ints di;
    const Vector t =
        hn::Mul(hn::ConvertTo(d, hn::And(hn::Load(di, places), hn::Set(di, phases - 1))), hn::Set(d, 1.0F / phases));
    const Vector rest = hn::Sub(hn::Set(d, 1), t);
    const auto twice = [&](Vector weight, float scale) HWY_ATTR {
        const auto whole = hn::ShiftLeft<16>(hn::BitCast(Pixels(), roundSmall(weight, scale * sum)));
        return hn::BitCast(ChannelPairs(), hn::Or(whole, hn::ShiftRight<16>(whole)));
    };
    before = twice(hn::Mul(hn::Mul(t, rest), rest), -0.5F);
    next = twice(hn::Mul(t, hn::MulAdd(t, hn::MulAdd(t, hn::Set(d, -1.5F), hn::Set(d, 2)), hn::Set(d, 0.5F))), 1);
    after = twice(hn::Mul(hn::Mul(t, rest), t), -0.5F);
    own = hn::Sub(hn::Set(ChannelPairs(), static_cast<std::int16_t>(sum)), hn::Add(before, hn::Add(next, after)));
}

/// `filterPatch` for a vector of pixels from `i` on, if their patches lie next to each other, as most do unless the
/// picture is turned or scaled.
HWY_INLINE bool filterAbreast(const std::uint8_t* pixels, std::size_t stride, const Readings& at, int i,
                              std::uint8_t* out) {
    const Ints di;
    const ChannelPairs d;
    const auto abreast = hn::Add(hn::Set(di, at.corner[i]), hn::ShiftLeft<2>(hn::Iota(di, 0)));
    if (at.corner[i] < 0 || !hn::AllTrue(di, hn::Eq(hn::Load(di, at.corner + i), abreast))) return false;
    hn::Vec<ChannelPairs> down0, down1, down2, down3, across0, across1, across2, across3;
    tapsOf(at.y + i, 1 << 6, down0, down1, down2, down3);
    tapsOf(at.x + i, 1 << 14, across0, across1, across2, across3);
    auto redAndBlue = hn::Set(d, rounding);
    auto greenAndAlpha = redAndBlue;
    const auto addColumn = [&](int column, hn::Vec<ChannelPairs> across) HWY_ATTR {
        auto low = hn::Zero(d);
        auto high = low;
        const auto addRow = [&](int row, hn::Vec<ChannelPairs> down) HWY_ATTR {
            const hn::RebindToUnsigned<ChannelPairs> du;
            const auto pairs = hn::BitCast(du, hn::LoadU(hn::Repartition<std::uint8_t, Floats>(),
                                                         pixels + at.corner[i] + row * stride + 4 * column));
            low = hn::Add(low, hn::Mul(hn::BitCast(d, hn::And(pairs, hn::Set(du, 255))), down));
            high = hn::Add(high, hn::Mul(hn::BitCast(d, hn::ShiftRight<8>(pairs)), down));
        };
        addRow(0, down0), addRow(1, down1), addRow(2, down2), addRow(3, down3);
        redAndBlue = hn::Add(redAndBlue, hn::MulHigh(low, across));
        greenAndAlpha = hn::Add(greenAndAlpha, hn::MulHigh(high, across));
    };
    addColumn(0, across0), addColumn(1, across1), addColumn(2, across2), addColumn(3, across3);
    const auto levels = [&](hn::Vec<ChannelPairs> sum)
                            HWY_ATTR { return hn::Clamp(hn::ShiftRight<4>(sum), hn::Zero(d), hn::Set(d, 255)); };
    const hn::Repartition<std::uint8_t, Floats> bytes;
    hn::StoreU(hn::BitCast(bytes, hn::Or(levels(redAndBlue), hn::ShiftLeft<8>(levels(greenAndAlpha)))), bytes, out);
    return true;
}
#else
HWY_INLINE bool filterAbreast(const std::uint8_t*, std::size_t, const Readings&, int, std::uint8_t*) {
    return false;
}
#endif

}  // namespace

HWY_FLATTEN void resampleBand(const cv::Mat4b& source, const PixelWarp& warp, const cv::Mat1f& nearness,
                              cv::Mat4b& target, std::span<const HoleRun> runs) {
    const CubicTaps* table = cubicTable();
    const std::uint8_t* pixels = source.data;
    const std::size_t stride = source.step;
    const std::size_t lastByte = source.dataend - pixels - 1;
    const Floats d;
    const auto lanes = static_cast<int>(hn::Lanes(d));
    Readings at;
    for (const HoleRun& run : runs) {
        const int y = run.y;
        for (int left = run.begin; left < run.end; left += chunkPixels) {
            const int count = std::min(chunkPixels, run.end - left);
            locate(source, warp, nearness[y] + left, {left, y}, count, at);
            // The next row reads one source row further down.
            for (int i = 0; i < count; i += 16)
                __builtin_prefetch(pixels + std::min(std::max(at.corner[i], 0) + 4 * stride, lastByte));
            for (int first = 0; first < count; first += lanes) {
                std::uint8_t* out = target(y, left + first).val;
                if (hn::AllTrue(d, hn::Lt(hn::LoadU(d, nearness[y] + left + first), hn::Zero(d)))) continue;
                if (first + lanes <= count && filterAbreast(pixels, stride, at, first, out)) continue;
                for (int i = first; i < std::min(first + lanes, count); ++i, out += 4) {
                    if (HWY_LIKELY(at.corner[i] >= 0)) {
                        filterPatch(pixels + at.corner[i], stride, table[at.x[i] & (phases - 1)],
                                    table[at.y[i] & (phases - 1)], out);
                    } else {
                        filterAt(source, at.x[i], at.y[i], out);
                    }
                }
            }
        }
    }
}

cv::Vec4b resamplePoint(const cv::Mat4b& source, float x, float y) {
    cv::Vec4b color;
    filterAt(source, cvRound(x * phases), cvRound(y * phases), color.val);
    return color;
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline {

HWY_EXPORT(resampleBand);
HWY_EXPORT(resamplePoint);

void resampleRuns(const cv::Mat4b& source, const PixelWarp& sourceFromTarget, const cv::Mat1f& nearness,
                  cv::Mat4b& target, std::span<const HoleRun> runs) {
    HWY_DYNAMIC_DISPATCH(resampleBand)(source, sourceFromTarget, nearness, target, runs);
}

cv::Vec4b resampleAt(const cv::Mat4b& source, float x, float y) {
    return HWY_DYNAMIC_DISPATCH(resamplePoint)(source, x, y);
}

}  // namespace sightline
#endif
