#pragma once

#include "privacy/compensate/compensator.h"
#include "privacy/compensate/pixel_warp.h"

namespace sightline {

/// The ways between a frame and the display.
struct FrameWarps {
    FrameWarps(const SourceFrame& source, const Camera& display)
        : frame(source),
          displayFromFrame(warpBetween(display, source.camera)),
          frameFromDisplay(warpBetween(source.camera, display)) {}

    const SourceFrame& frame;
    PixelWarp displayFromFrame;
    PixelWarp frameFromDisplay;
    /// In a headset. It may have drawn what lies beyond this frame.
    const FrameWarps* otherEye = nullptr;
};

/// The surface that most likely continues under a hole pixel.
struct FarSide {
    /// A compass direction, or -1 if no known pixel lies in any.
    int direction = -1;
    float nearness = 0;
    /// The frame ended here, rather than a nearer object hiding the spot.
    bool beyondFrame = false;
};

FarSide farSideOf(const FrameWarps& warps, const cv::Mat1f& nearness, cv::Point pixel, const Shores& shores);

/// Fills `holes` with colours of each hole's far side, more blurred the further they are carried.
void fillFromFarSide(const FrameWarps& warps, const Holes& holes, CompensatedView& view);

}  // namespace sightline
