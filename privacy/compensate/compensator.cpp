#include "privacy/compensate/compensator.h"

#include "core/process/parallel.h"
#include "privacy/compensate/earlier_frames.h"
#include "privacy/compensate/edge_band.h"
#include "privacy/compensate/far_side.h"
#include "privacy/compensate/other_eye.h"
#include "privacy/compensate/outlines.h"
#include "privacy/compensate/resample.h"
#include "privacy/compensate/splat.h"

namespace sightline {

// Only depth is warped forwards. Colour is then read backwards, which needs no oversampling to be sharp.
CompensatedView compensate(const SourceFrame& current, const Camera& display,
                           std::span<const SourceFrame* const> earlier, const OtherEye& other) {
    FrameWarps warps(current, display);
    CompensatedView view{
        cv::Mat4b(display.height, display.width), paddedNearness(display.width, display.height), {}, {}};
    // Source blocks that straddle two bands are projected twice, so there are no more bands than threads.
    const int bands = std::clamp(display.height / 32, 1, threadLimit());
    std::vector<std::vector<HoleRun>> holes(bands);
    parallelFor(bands, [&](int band) {
        const int firstRow = display.height * band / bands;
        const int endRow = display.height * (band + 1) / bands;
        for (int y = firstRow; y < endRow; ++y) std::fill_n(view.nearness[y], display.width, noNearness);
        splatNearness(current, warps.displayFromFrame, view.nearness, firstRow, endRow);
        for (const HoleRun& row : rowsOf(view.color, firstRow, endRow)) {
            resampleRuns(current.color, warps.frameFromDisplay, view.nearness, view.color, {&row, 1});
            // The row is still in the cache.
            std::ranges::copy(findHoles(view.nearness, {&row, 1}).runs, std::back_inserter(holes[band]));
        }
    });
    for (const std::vector<HoleRun>& runs : holes) {
        for (const HoleRun& run : runs) view.unseen.add(run);
    }

    std::optional<FrameWarps> otherWarps;
    if (other.current != nullptr) {
        warps.otherEye = &otherWarps.emplace(*other.current, display);
        fillFromOtherEye(*otherWarps, view);
        view.unseen = findHoles(view.nearness, view.unseen.runs);
    }
    if (!earlier.empty()) fillFromEarlierFrames(warps, earlier, other.earlier, display, view);
    view.guessed = findHoles(view.nearness, view.unseen.runs);
    // Where other frames have filled in, they are better witnesses than this frame's edge.
    const bool alone = other.current == nullptr && view.guessed.pixels == view.unseen.pixels;
    if (alone) fillBeyondEdges(warps, view);
    fillFromFarSide(warps, findHoles(view.nearness, view.guessed.runs), view);
    repeatEdges(view.nearness);
    softenOutlines(view.nearness, warps.displayFromFrame.visibleStep(display.width, display.height), view.color);
    return view;
}

}  // namespace sightline
