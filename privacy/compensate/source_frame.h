#pragma once

#include "scene/render/rgbd_image.h"

namespace sightline {

/// Side lengths of the blocks for which a SourceFrame keeps bounds.
constexpr int blockWidth = 64;
constexpr int blockHeight = 8;

/// A rendered frame, ready for warping.
struct SourceFrame {
    Camera camera;
    cv::Mat4b color;
    /// 1 / depth with no unknown values, from `paddedNearness`, its edges repeated into the padding.
    cv::Mat1f nearness;
    /// The least and greatest nearness of each block.
    cv::Mat2f blockBounds;
};

/// Shares the colours, and guesses any depth that is unknown.
SourceFrame prepareFrame(const RgbdImage& image);

/// An uninitialised map that may be read one pixel beyond each edge, and a whole vector beyond the right one.
cv::Mat1f paddedNearness(int width, int height);

/// Copies the edge pixels of a map from `paddedNearness` one step outwards.
void repeatEdges(cv::Mat1f& nearness);

}  // namespace sightline
