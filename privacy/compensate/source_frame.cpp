#include "privacy/compensate/source_frame.h"

#include <algorithm>
#include <atomic>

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

/// The bounds of one row of blocks. Returns false if it holds an unknown value.
bool boundBlocks(SourceFrame& frame, int blockRow) {
    const cv::Mat1f& nearness = frame.nearness;
    bool known = true;
    for (int left = 0; left < nearness.cols; left += blockWidth) {
        const int count = std::min(blockWidth, nearness.cols - left);
        Eigen::Array4f low = Eigen::Array4f::Constant(nearness(blockRow * blockHeight, left));
        Eigen::Array4f high = low;
        for (int y = blockRow * blockHeight; y < std::min((blockRow + 1) * blockHeight, nearness.rows); ++y) {
            // This may take in up to seven zeros of the padding, which only widens the bounds.
            for (int x = left; x < left + count; x += 8) {
                const auto first = Eigen::Array4f::Map(nearness[y] + x);
                const auto second = Eigen::Array4f::Map(nearness[y] + x + 4);
                low = low.min(first.min(second));
                high = high.max(first.max(second));
            }
        }
        frame.blockBounds(blockRow, left / blockWidth) = {low.minCoeff(), high.maxCoeff()};
        known = known && low.minCoeff() >= 0;
    }
    return known;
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
    std::atomic<bool> known = true;
    parallelFor(frame.blockBounds.rows, [&](int blockRow) {
        for (int y = blockRow * blockHeight; y < std::min((blockRow + 1) * blockHeight, size.height); ++y) {
            invertRow(image.depth[y], frame.nearness[y], size.width);
        }
        if (!boundBlocks(frame, blockRow)) known = false;
    });
    if (!known) {
        guessUnknownDepth(frame.color, frame.nearness);
        parallelFor(frame.blockBounds.rows, [&](int blockRow) { boundBlocks(frame, blockRow); });
    }
    repeatEdges(frame.nearness);
    return frame;
}

}  // namespace sightline
