// Bilinear texture reads for a whole tile. Highway reads this once for each instruction set, hence the toggling guard.
#if defined(SIGHTLINE_TEXTURE_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGHTLINE_TEXTURE_VECTORS
#undef SIGHTLINE_TEXTURE_VECTORS
#else
#define SIGHTLINE_TEXTURE_VECTORS
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

#include "scene/render/tile.h"

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
/// Two channels of each pixel.
using Halves = hn::Repartition<std::int16_t, Floats>;
using Vector = hn::Vec<Floats>;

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

/// The coordinates have 15 fraction bits, and count texels from the centre of the one at `start`.
HWY_INLINE void planFixed(hn::Vec<Ints> fixedX, hn::Vec<Ints> fixedY, hn::Vec<Ints> step, hn::Vec<Ints> start,
                          std::size_t i, BilinearReads& reads) {
    const Ints di;
    const auto index = hn::Add(hn::Add(start, hn::ShiftRight<15>(fixedX)), hn::Mul(hn::ShiftRight<15>(fixedY), step));
    hn::Store(index, di, reads.upperIndex + i);
    hn::Store(hn::Add(index, step), di, reads.lowerIndex + i);
    hn::Store(hn::And(fixedX, hn::Set(di, 0x7fff)), di, reads.rightShare + i);
    hn::Store(hn::And(fixedY, hn::Set(di, 0x7fff)), di, reads.lowerShare + i);
}

HWY_INLINE void planBilinear(Vector x, Vector y, Vector stride, hn::Vec<Ints> start, std::size_t i,
                             BilinearReads& reads) {
    const Ints di;
    const Vector unit = hn::Set(Floats(), 1 << 15);
    planFixed(hn::ConvertTo(di, hn::Mul(x, unit)), hn::ConvertTo(di, hn::Mul(y, unit)), hn::ConvertTo(di, stride),
              start, i, reads);
}

/// Plans a read at (s, t) of a repeating texture, laid out as BakedWorld describes. `level` is shifted left by 23 bits,
/// to where a float has its exponent.
HWY_INLINE void planMipLevel(Vector s, Vector t, Vector side, hn::Vec<Ints> level, hn::Vec<Ints> start, std::size_t i,
                             BilinearReads& reads) {
    const Floats d;
    const Ints di;
    const Vector n = hn::BitCast(d, hn::Sub(hn::BitCast(di, side), level));
    const auto wholeN = hn::ConvertTo(di, n);
    const auto repeat = hn::Sub(hn::ShiftLeft<15>(wholeN), hn::Set(di, 1));
    const auto fixed = [&](Vector at) HWY_ATTR {
        const Vector texels = hn::Mul(hn::Sub(at, hn::Floor(at)), hn::Mul(n, hn::Set(d, 1 << 15)));
        return hn::And(hn::Sub(hn::ConvertTo(di, texels), hn::Set(di, 1 << 14)), repeat);
    };
    const auto wholeSide = hn::ConvertTo(di, side);
    const auto firstRow = hn::Add(hn::ShiftLeft<1>(hn::Sub(wholeSide, wholeN)), hn::ShiftRight<23>(level));
    planFixed(fixed(s), hn::Add(fixed(t), hn::ShiftLeft<15>(firstRow)), hn::Add(wholeSide, hn::Set(di, 1)), start, i,
              reads);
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
