// Vector code for a PixelWarp. Highway reads this once for each instruction set, hence the toggling guard.
#if defined(SIGHTLINE_WARP_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGHTLINE_WARP_VECTORS
#undef SIGHTLINE_WARP_VECTORS
#else
#define SIGHTLINE_WARP_VECTORS
#endif

#include "privacy/compensate/pixel_warp.h"
#include "scene/render/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

HWY_INLINE Vector warpRow(const std::array<float, 4>& m, Vector x, Vector y, Vector nearness) {
    const Floats d;
    const Vector fixed = hn::MulAdd(hn::Set(d, m[1]), y, hn::Set(d, m[2]));
    return hn::MulAdd(hn::Set(d, m[3]), nearness, hn::MulAdd(hn::Set(d, m[0]), x, fixed));
}

/// Carries points through `warp` in place. Those behind the camera get a negative nearness and finite coordinates.
HWY_INLINE void warpPoints(const PixelWarp& warp, Vector& x, Vector& y, Vector& nearness) {
    const Floats d;
    const Vector ratio = warpRow(warp.rows[2], x, y, nearness);
    const Vector least = hn::Set(d, PixelWarp::leastDepthRatio);
    const Vector scale = hn::Div(hn::Set(d, 1), hn::Max(ratio, least));
    const Vector newX = hn::Mul(warpRow(warp.rows[0], x, y, nearness), scale);
    y = hn::Mul(warpRow(warp.rows[1], x, y, nearness), scale);
    x = newX;
    nearness = hn::IfThenElse(hn::Gt(ratio, least), hn::Mul(nearness, scale), hn::Set(d, noNearness));
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
