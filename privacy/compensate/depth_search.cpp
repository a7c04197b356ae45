#include "privacy/compensate/depth_search.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "privacy/compensate/depth_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "privacy/compensate/warp_vectors.h"

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

void searchPoints(const FrameWarps& warps, const DepthPoints& pixels, int count, DepthPoints& found) {
    constexpr int rounds = 3;
    constexpr float settledWithin = 0.7F;  // pixels
    const Floats d;
    const Ints di;
    const cv::Mat1f& depths = warps.frame.nearness;
    const Vector zero = hn::Zero(d);
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d))) {
        const Vector wantedX = hn::LoadU(d, &pixels.x[i]);
        const Vector wantedY = hn::LoadU(d, &pixels.y[i]);
        Vector guess = hn::LoadU(d, &pixels.nearness[i]);
        Vector inX = zero;
        Vector inY = zero;
        auto settled = hn::Lt(zero, zero);
        for (int round = 0; round < rounds; ++round) {
            Vector x = wantedX;
            Vector y = wantedY;
            Vector nearness = guess;
            warpPoints(warps.frameFromDisplay, x, y, nearness);
            const Vector atX = hn::Clamp(x, zero, hn::Set(d, depths.cols - 1.0F));
            const Vector atY = hn::Clamp(y, zero, hn::Set(d, depths.rows - 1.0F));
            const auto open =
                hn::AndNot(settled, hn::And(hn::Ge(nearness, zero), hn::And(hn::Eq(atX, x), hn::Eq(atY, y))));
            if (hn::AllFalse(d, open)) break;
            const auto row = hn::Mul(roundSmall(atY), hn::Set(di, static_cast<int>(depths.step1())));
            nearness = hn::GatherIndex(d, depths[0], hn::Add(row, roundSmall(atX)));
            warpPoints(warps.displayFromFrame, x, y, nearness);
            const Vector miss = hn::Max(hn::AbsDiff(x, wantedX), hn::AbsDiff(y, wantedY));
            inX = hn::IfThenElse(open, atX, inX);
            inY = hn::IfThenElse(open, atY, inY);
            guess = hn::IfThenElse(open, nearness, guess);
            settled = hn::Or(settled, hn::And(open, hn::Lt(miss, hn::Set(d, settledWithin))));
        }
        hn::StoreU(inX, d, &found.x[i]);
        hn::StoreU(inY, d, &found.y[i]);
        hn::StoreU(hn::IfThenElse(settled, guess, hn::Set(d, noNearness)), d, &found.nearness[i]);
    }
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline {

HWY_EXPORT(searchPoints);

void searchFrame(const FrameWarps& warps, const DepthPoints& pixels, int count, DepthPoints& found) {
    HWY_DYNAMIC_DISPATCH(searchPoints)(warps, pixels, count, found);
}

}  // namespace sightline
#endif
