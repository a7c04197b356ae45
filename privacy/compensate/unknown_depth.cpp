#include "privacy/compensate/unknown_depth.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/process/parallel.h"

namespace sightline {
namespace {

// Colour distances are sums over R, G and B of 8-bit differences; distances in the picture are shares of its width.
constexpr int sameColor = 12;
constexpr float colorNoise = 30;
constexpr float colorPerWidth = 1500;
/// Colour distance times distance in the picture, beyond which a pixel has nothing to do with a neighbour.
constexpr float strangerFrom = 2;
constexpr float narrowestSky = 0.015F;

int colorDistance(const cv::Vec4b& first, const cv::Vec4b& second) {
    return std::abs(first[0] - second[0]) + std::abs(first[1] - second[1]) + std::abs(first[2] - second[2]);
}

float guessPixel(const cv::Mat4b& color, const cv::Mat1f& nearness, int x, int y, const Shores& shores) {
    const float perPixel = 1.0F / nearness.cols;
    float leastCost = std::numeric_limits<float>::infinity();
    float strangeness = leastCost;
    float best = 0;
    for (int direction = 0; direction < compassPoints; ++direction) {
        const int steps = shores[direction];
        if (steps >= noShore) continue;
        const cv::Point shore(x + steps * compassX[direction], y + steps * compassY[direction]);
        const float difference = colorDistance(color(y, x), color(shore));
        const float distance = steps * perPixel;
        const float offered = nearness(shore);
        const float cost = (difference + colorPerWidth * distance + colorNoise) * offered * offered;
        best = cost < leastCost ? offered : best;
        leastCost = std::min(leastCost, cost);
        strangeness = std::min(strangeness, distance < narrowestSky ? 0 : difference * distance);
    }
    return strangeness > strangerFrom ? 0 : best;
}

void guessRun(const cv::Mat4b& color, cv::Mat1f& nearness, const HoleRun& run, const Shores* shores) {
    const cv::Vec4b* colors = color[run.y];
    float* row = nearness[run.y];
    const auto continues = [&](int x) { return colorDistance(colors[x], colors[x - 1]) < sameColor; };
    for (int x = run.begin; x < run.end; ++x) {
        const bool mayCopy = x > run.begin && (x % 8 != 0 || row[x - 1] == 0);
        row[x] = mayCopy && continues(x) ? row[x - 1] : guessPixel(color, nearness, x, run.y, shores[x - run.begin]);
    }
    // Sky reaches as far as its colour does, even where a known pixel is close by.
    for (int x = run.end - 1; x > run.begin; --x) {
        if (row[x] == 0 && continues(x)) row[x - 1] = 0;
    }
}

}  // namespace

void guessUnknownDepth(const cv::Mat4b& color, cv::Mat1f& nearness, const Holes& holes) {
    const cv::Mat_<Shores> shores = findShores(nearness, holes);
    const auto bands = holes.bands();
    parallelFor(static_cast<int>(bands.size()), [&](int band) {
        for (const HoleRun& run : bands[band]) guessRun(color, nearness, run, shores[0] + run.first);
    });
}

}  // namespace sightline
