#include "privacy/compensate/compensator.h"

#include "core/process/parallel.h"
#include "privacy/compensate/earlier_frames.h"
#include "privacy/compensate/far_side.h"
#include "privacy/compensate/outlines.h"
#include "privacy/compensate/resample.h"
#include "privacy/compensate/splat.h"

namespace sightline {

// Only depth is warped forwards. Colour is then read backwards, which needs no oversampling to be sharp.
CompensatedView compensate(const SourceFrame& current, const Camera& display,
                           std::span<const SourceFrame* const> earlier) {
    const FrameWarps warps(current, display);
    CompensatedView view{
        cv::Mat4b(display.height, display.width), paddedNearness(display.width, display.height), {}, {}};
    // Source blocks that straddle two bands are projected twice, so there are no more bands than threads.
    const int bands = std::clamp(display.height / 32, 1, threadLimit());
    parallelFor(bands, [&](int band) {
        const int firstRow = display.height * band / bands;
        const int endRow = display.height * (band + 1) / bands;
        for (int y = firstRow; y < endRow; ++y) std::fill_n(view.nearness[y], display.width, noNearness);
        splatNearness(current, warps.displayFromFrame, view.nearness, firstRow, endRow);
        resampleRows(current.color, warps.frameFromDisplay, view.nearness, view.color, firstRow, endRow);
    });

    view.unseen = findHoles(view.nearness);
    if (!earlier.empty()) fillFromEarlierFrames(current, earlier, display, view);
    view.guessed = earlier.empty() ? view.unseen : findHoles(view.nearness);
    fillFromFarSide(warps, view);
    repeatEdges(view.nearness);
    softenOutlines(view.nearness, warps.displayFromFrame.visibleStep(display.width, display.height), view.color);
    return view;
}

}  // namespace sightline
