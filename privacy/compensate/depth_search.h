#pragma once

#include <vector>

#include "privacy/compensate/far_side.h"

namespace sightline {

/// Places in a picture, by coordinate.
struct DepthPoints {
    std::vector<float> x;
    std::vector<float> y;
    std::vector<float> nearness;

    /// Leaves room for whole vectors after `count` points.
    explicit DepthPoints(int count) : x(count + 16), y(count + 16), nearness(count + 16) {}
};

/// Looks in a frame for what the first `count` display `pixels` show, starting from their guessed nearness: it reads
/// the depth where the guess points, and takes that as the next guess. `found` gets the place in the frame and the
/// nearness in the display, which is `noNearness` where the search does not settle.
void searchFrame(const FrameWarps& warps, const DepthPoints& pixels, int count, DepthPoints& found);

}  // namespace sightline
