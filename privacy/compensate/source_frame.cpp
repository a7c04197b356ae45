#include "privacy/compensate/source_frame.h"

#include <algorithm>

#include <opencv2/core/utility.hpp>

#include "core/process/parallel.h"
#include "privacy/compensate/pixel_warp.h"
#include "privacy/compensate/unknown_depth.h"

namespace sightline {
namespace {

constexpr int rightPadding = 17;
/// Anything closer is taken to be at this depth, which keeps every product finite.
constexpr float leastDepth = 1e-6F;

void invertRow(const float* depth, float* nearness, int count) {
    for (int x = 0; x < count; ++x) {
        const float inverse = 1 / std::max(depth[x], leastDepth);
        nearness[x] = depth[x] > 0 ? inverse : noNearness;
    }
}

void boundBlock(SourceFrame& frame, int blockRow, int blockColumn) {
    const cv::Mat1f& nearness = frame.nearness;
    const int left = blockColumn * blockWidth;
    const int count = std::min(blockWidth, nearness.cols - left);
    using Lanes = Eigen::Array<float, 16, 1>;
    Lanes low = Lanes::Constant(nearness(blockRow * blockHeight, left));
    Lanes high = low;
    for (int y = blockRow * blockHeight; y < std::min((blockRow + 1) * blockHeight, nearness.rows); ++y) {
        // This may take in zeros of the padding, which only widens the bounds.
        for (int x = left; x < left + count; x += Lanes::SizeAtCompileTime) {
            low = low.min(Lanes::Map(nearness[y] + x));
            high = high.max(Lanes::Map(nearness[y] + x));
        }
    }
    frame.blockBounds(blockRow, blockColumn) = {low.minCoeff(), high.maxCoeff()};
}

}  // namespace

cv::Mat1f paddedNearness(int width, int height) {
    cv::Mat1f padded(height + 2, width + 1 + rightPadding);
    for (int y = 0; y < padded.rows; ++y) std::fill_n(padded[y] + width + 1, rightPadding, 0.0F);
    return padded(cv::Rect(1, 1, width, height));
}

void repeatEdges(cv::Mat1f& nearness) {
    for (int y = 0; y < nearness.rows; ++y) {
        float* row = nearness[y];
        row[-1] = row[0];
        row[nearness.cols] = row[nearness.cols - 1];
    }
    float* first = nearness[0] - 1;
    float* last = nearness[nearness.rows - 1] - 1;
    std::copy_n(first, nearness.cols + 2, first - nearness.step1());
    std::copy_n(last, nearness.cols + 2, last + nearness.step1());
}

SourceFrame prepareFrame(const RgbdImage& image) {
    const cv::Size size(image.camera.width, image.camera.height);
    CV_Assert(!size.empty() && image.color.size() == size && image.depth.size() == size);
    SourceFrame frame{image.camera, image.color, paddedNearness(size.width, size.height),
                      cv::Mat2f(cv::divUp(size.height, blockHeight), cv::divUp(size.width, blockWidth))};
    const cv::Size blocks = frame.blockBounds.size();
    const auto isUnknown = [](const cv::Vec2f& bounds) { return bounds[0] < 0; };
    std::vector<Holes> unknown(blocks.height);
    parallelFor(blocks.height, [&](int blockRow) {
        const int top = blockRow * blockHeight;
        const int end = std::min(top + blockHeight, size.height);
        for (int y = top; y < end; ++y) invertRow(image.depth[y], frame.nearness[y], size.width);
        for (int column = 0; column < blocks.width; ++column) boundBlock(frame, blockRow, column);
        if (std::any_of(frame.blockBounds[blockRow], frame.blockBounds[blockRow] + blocks.width, isUnknown))
            unknown[blockRow] = findHoles(frame.nearness, rowsOf(frame.nearness, top, end));
    });
    Holes holes;
    for (const Holes& some : unknown) {
        for (const HoleRun& run : some.runs) holes.add(run);
    }
    if (holes.pixels > 0) {
        guessUnknownDepth(frame.color, frame.nearness, holes);
        parallelFor(blocks.height, [&](int blockRow) {
            for (int column = 0; column < blocks.width; ++column) {
                if (isUnknown(frame.blockBounds(blockRow, column))) boundBlock(frame, blockRow, column);
            }
        });
    }
    repeatEdges(frame.nearness);
    return frame;
}

}  // namespace sightline
