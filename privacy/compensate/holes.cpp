#include "privacy/compensate/holes.h"

#include <opencv2/core.hpp>

#include <Eigen/Core>
#include <algorithm>

namespace sightline {
namespace {

using RowBlock = Eigen::Array<float, 32, 1>;

/// The first hole at or after x.
int nextHole(const float* row, int x, int width) {
    while (x + RowBlock::SizeAtCompileTime <= width && RowBlock::Map(row + x).minCoeff() >= 0)
        x += RowBlock::SizeAtCompileTime;
    while (x < width && row[x] >= 0) {
        ++x;
    }
    return x;
}

int nextKnown(const float* row, int x, int width) {
    while (x + RowBlock::SizeAtCompileTime <= width && RowBlock::Map(row + x).maxCoeff() < 0)
        x += RowBlock::SizeAtCompileTime;
    while (x < width && row[x] < 0) ++x;
    return x;
}

/// Finds the shores of a run in the three directions that point at the row visited before it: up for -1, down for 1.
/// Each straight line through the picture has a slot in `lines`, which holds the distance of its latest hole pixel.
template <int towards>
void sweepRun(const cv::Mat1f& nearness, const HoleRun& run, cv::Mat1w& lines, Shores* shores) {
    constexpr int straight = towards > 0 ? 2 : 6;
    // The first row of a sweep has none before it, and its own pixels are holes too.
    const bool inside = run.y + towards >= 0 && run.y + towards < nearness.rows;
    const float* before = nearness[inside ? run.y + towards : run.y];
    std::uint16_t* left = lines[0] + nearness.rows + towards * run.y;
    std::uint16_t* middle = lines[1];
    std::uint16_t* right = lines[2] + nearness.rows - towards * run.y;
    const int lastColumn = nearness.cols - 1;
    for (int x = run.begin; x < run.end; ++x) {
        const auto extend = [](std::uint16_t& line, bool known) {
            return line = static_cast<std::uint16_t>((line & (static_cast<int>(known) - 1)) + 1);
        };
        Shores& shore = shores[x - run.begin];
        shore[straight + towards] = extend(left[x], inside && x > 0 && before[x - 1] >= 0);
        shore[straight] = extend(middle[x], before[x] >= 0);
        shore[straight - towards] = extend(right[x], inside && x < lastColumn && before[x + 1] >= 0);
    }
}

}  // namespace

Holes findHoles(const cv::Mat1f& nearness, std::span<const HoleRun> runs) {
    Holes holes;
    for (const HoleRun& run : runs) {
        const float* row = nearness[run.y];
        for (int x = nextHole(row, run.begin, run.end); x < run.end; x = nextHole(row, x, run.end)) {
            const int begin = x;
            x = nextKnown(row, x, run.end);
            holes.add({run.y, begin, x});
        }
    }
    return holes;
}

std::vector<HoleRun> rowsOf(const cv::Mat& picture, int firstRow, int endRow) {
    std::vector<HoleRun> rows;
    for (int y = firstRow; y < endRow; ++y) rows.push_back({y, 0, picture.cols});
    return rows;
}

std::vector<std::span<const HoleRun>> Holes::bands() const {
    constexpr int bandHeight = 32;
    std::vector<std::span<const HoleRun>> result;
    for (auto first = runs.begin(); first != runs.end();) {
        const int band = first->y / bandHeight;
        const auto end =
            std::find_if(first, runs.end(), [band](const HoleRun& run) { return run.y / bandHeight > band; });
        result.emplace_back(first, end);
        first = end;
    }
    return result;
}

cv::Mat1b Holes::mask(cv::Size size) const {
    cv::Mat1b result = cv::Mat1b::zeros(size);
    for (const HoleRun& run : runs) std::fill(result[run.y] + run.begin, result[run.y] + run.end, 255);
    return result;
}

cv::Mat_<Shores> findShores(const cv::Mat1f& nearness, const Holes& holes) {
    constexpr int east = 0;
    constexpr int west = 4;
    cv::Mat_<Shores> result(1, std::max(1, holes.pixels));
    Shores* shores = result[0];
    cv::Mat1w lines(3, nearness.cols + 2 * nearness.rows, noShore);
    for (const HoleRun& run : holes.runs) {
        const int eastShore = run.end < nearness.cols ? run.end : run.end + noShore;
        const int westShore = run.begin > 0 ? run.begin - 1 : -noShore;
        for (int x = run.begin; x < run.end; ++x) {
            shores[run.first + x - run.begin][east] = static_cast<std::uint16_t>(eastShore - x);
            shores[run.first + x - run.begin][west] = static_cast<std::uint16_t>(x - westShore);
        }
        sweepRun<-1>(nearness, run, lines, shores + run.first);
    }
    lines = noShore;
    for (auto run = holes.runs.rbegin(); run != holes.runs.rend(); ++run) {
        sweepRun<1>(nearness, *run, lines, shores + run->first);
    }
    return result;
}

}  // namespace sightline
