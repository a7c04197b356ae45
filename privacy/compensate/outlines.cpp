#include "privacy/compensate/outlines.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <opencv2/core/utility.hpp>

#include "core/process/parallel.h"
#include "privacy/compensate/color_sum.h"
#include "privacy/compensate/pixel_warp.h"

namespace sightline {
namespace {

void markOutlines(const float* row, std::ptrdiff_t stride, int count, float visibleStep,
                  std::uint8_t* __restrict marks) {
    for (int x = 0; x < count; ++x) {
        const float step = std::max(std::abs(row[x + 1] - row[x - 1]), std::abs(row[x + stride] - row[x - stride]));
        marks[x] = step > 2 * visibleStep + sameSurfaceShare * row[x] ? 1 : 0;
    }
}

cv::Vec4b softened(const cv::Mat4b& color, int x, int y) {
    ColorSum sum;
    const std::array columns{std::max(x - 1, 0), x, std::min(x + 1, color.cols - 1)};
    for (int dy = -1; dy <= 1; ++dy) {
        const cv::Vec4b* row = color[std::clamp(y + dy, 0, color.rows - 1)];
        for (int dx = -1; dx <= 1; ++dx) sum.add(row[columns[dx + 1]], (dx == 0 ? 4 : 1) * (dy == 0 ? 4 : 1));
    }
    return sum.mean();
}

}  // namespace

void softenOutlines(const cv::Mat1f& nearness, float visibleStep, cv::Mat4b& color) {
    constexpr int bandHeight = 32;
    std::vector<std::vector<std::pair<cv::Vec4b*, cv::Vec4b>>> changes(cv::divUp(color.rows, bandHeight));
    parallelFor(static_cast<int>(changes.size()), [&](int band) {
        std::vector<std::uint8_t> marks(color.cols + 1, 1);
        for (int y = band * bandHeight; y < std::min((band + 1) * bandHeight, color.rows); ++y) {
            markOutlines(nearness[y], static_cast<std::ptrdiff_t>(nearness.step1()), color.cols, visibleStep,
                         marks.data());
            const auto next = [&](int x) {
                // Marks come in runs.
                if (marks[x] != 0) return x;
                return static_cast<int>(static_cast<std::uint8_t*>(std::memchr(&marks[x], 1, marks.size() - x)) -
                                        marks.data());
            };
            for (int x = next(0); x < color.cols; x = next(x + 1)) {
                changes[band].emplace_back(&color(y, x), softened(color, x, y));
            }
        }
    });
    for (const auto& band : changes) {
        for (const auto& [pixel, value] : band) *pixel = value;
    }
}

}  // namespace sightline
