// What all our Highway code shares. Highway reads this once for each instruction set, hence the toggling guard.
#if defined(SIGHTLINE_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGHTLINE_VECTORS
#undef SIGHTLINE_VECTORS
#else
#define SIGHTLINE_VECTORS
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;

/// The whole number nearest to value · scale, which must be within ±2^22. Adding 1.5 · 2^23 leaves it in a float's low
/// bits, at a third of the cost of Highway's saturating conversion.
HWY_INLINE hn::Vec<Ints> roundSmall(Vector value, float scale = 1) {
    const Vector shift = hn::Set(Floats(), 0x1.8p23F);
    return hn::Sub(hn::BitCast(Ints(), hn::MulAdd(value, hn::Set(Floats(), scale), shift)), hn::BitCast(Ints(), shift));
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
