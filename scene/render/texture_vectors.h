// Bilinear texture reads for a whole tile. Highway reads this once for each instruction set, hence the toggling guard.
#if defined(SIGHTLINE_TEXTURE_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGHTLINE_TEXTURE_VECTORS
#undef SIGHTLINE_TEXTURE_VECTORS
#else
#define SIGHTLINE_TEXTURE_VECTORS
#endif

#include <cstdint>
#include <cstring>

#include "scene/render/tile.h"
#include "scene/render/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

using Words = hn::RebindToUnsigned<Floats>;
/// Two channels of each pixel.
using Halves = hn::Repartition<std::int16_t, Floats>;

constexpr int texelFractionBits = 10;
constexpr int texelSteps = 1 << texelFractionBits;

/// Reading takes three passes: vector code plans, scalar code fetches pairs of texels (which beats a gather), and
/// vector code blends.
struct BilinearReads {
    HWY_ALIGN std::int32_t upperIndex[tileRays];
    HWY_ALIGN std::int32_t lowerIndex[tileRays];
    /// Shares have 15 fraction bits.
    HWY_ALIGN std::int32_t rightShare[tileRays];
    HWY_ALIGN std::int32_t lowerShare[tileRays];
    HWY_ALIGN std::uint32_t upperPairs[2 * tileRays];
    HWY_ALIGN std::uint32_t lowerPairs[2 * tileRays];
};

HWY_INLINE hn::Vec<Halves> inBothHalves(hn::Vec<Ints> value) {
    return hn::BitCast(Halves(), hn::Or(value, hn::ShiftLeft<16>(value)));
}

/// The coordinates count `texelSteps` to a texel, from the centre of the one at `start`.
HWY_INLINE void planFixed(hn::Vec<Ints> fixedX, hn::Vec<Ints> fixedY, hn::Vec<Ints> step, hn::Vec<Ints> start,
                          std::size_t i, BilinearReads& reads) {
    const Ints di;
    const auto index = hn::Add(hn::Add(start, hn::ShiftRight<texelFractionBits>(fixedX)),
                               hn::Mul(hn::ShiftRight<texelFractionBits>(fixedY), step));
    hn::Store(index, di, reads.upperIndex + i);
    hn::Store(hn::Add(index, step), di, reads.lowerIndex + i);
    hn::Store(hn::And(hn::ShiftLeft<15 - texelFractionBits>(fixedX), hn::Set(di, 0x7fff)), di, reads.rightShare + i);
    hn::Store(hn::And(hn::ShiftLeft<15 - texelFractionBits>(fixedY), hn::Set(di, 0x7fff)), di, reads.lowerShare + i);
}

HWY_INLINE void planBilinear(Vector x, Vector y, Vector stride, hn::Vec<Ints> start, std::size_t i,
                             BilinearReads& reads) {
    planFixed(roundSmall(x, texelSteps), roundSmall(y, texelSteps), roundSmall(stride), start, i, reads);
}

/// Plans a read at (s, t) of a repeating texture, laid out as BakedWorld describes. `level` is shifted left by 23 bits,
/// to where a float has its exponent.
HWY_INLINE void planMipLevel(Vector s, Vector t, Vector side, hn::Vec<Ints> level, hn::Vec<Ints> start, std::size_t i,
                             BilinearReads& reads) {
    const Floats d;
    const Ints di;
    const Vector n = hn::BitCast(d, hn::Sub(hn::BitCast(di, side), level));
    const auto wholeN = roundSmall(n);
    const auto repeat = hn::Sub(hn::ShiftLeft<texelFractionBits>(wholeN), hn::Set(di, 1));
    const auto fixed = [&](Vector at) HWY_ATTR {
        const Vector texels = hn::Mul(hn::Sub(at, hn::Floor(at)), n);
        return hn::And(hn::Sub(roundSmall(texels, texelSteps), hn::Set(di, texelSteps / 2)), repeat);
    };
    const auto wholeSide = roundSmall(side);
    const auto firstRow = hn::Add(hn::ShiftLeft<1>(hn::Sub(wholeSide, wholeN)), hn::ShiftRight<23>(level));
    planFixed(fixed(s), hn::Add(fixed(t), hn::ShiftLeft<texelFractionBits>(firstRow)),
              hn::Add(wholeSide, hn::Set(di, 1)), start, i, reads);
}

HWY_INLINE void fetchTexels(const std::uint32_t* texels, BilinearReads& reads) {
#pragma GCC unroll 4
    for (int i = 0; i < tileRays; ++i) {
        std::memcpy(reads.upperPairs + 2 * i, texels + reads.upperIndex[i], 8);
        std::memcpy(reads.lowerPairs + 2 * i, texels + reads.lowerIndex[i], 8);
    }
}

HWY_INLINE hn::Vec<Halves> mix(hn::Vec<Halves> from, hn::Vec<Halves> to, hn::Vec<Halves> share) {
    return hn::Add(from, hn::MulFixedPoint15(hn::Sub(to, from), share));
}

struct RedAndBlue {
    HWY_INLINE hn::Vec<Halves> operator()(hn::Vec<Words> texels) const {
        return hn::BitCast(Halves(), hn::And(texels, hn::Set(Words(), 0x00ff00ff)));
    }
};

struct GreenAndAlpha {
    HWY_INLINE hn::Vec<Halves> operator()(hn::Vec<Words> texels) const {
        return RedAndBlue()(hn::ShiftRight<8>(texels));
    }
};

template <typename Channels>
HWY_INLINE hn::Vec<Halves> bilinear(const BilinearReads& reads, std::size_t i, Channels channels) {
    const Words d;
    const auto rightShare = inBothHalves(hn::Load(Ints(), reads.rightShare + i));
    const auto alongRow = [&](const std::uint32_t* pairs) HWY_ATTR {
        const auto first = hn::Load(d, pairs + 2 * i);
        const auto second = hn::Load(d, pairs + 2 * i + hn::Lanes(d));
        return mix(channels(hn::ConcatEven(d, second, first)), channels(hn::ConcatOdd(d, second, first)), rightShare);
    };
    return mix(alongRow(reads.upperPairs), alongRow(reads.lowerPairs),
               inBothHalves(hn::Load(Ints(), reads.lowerShare + i)));
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
