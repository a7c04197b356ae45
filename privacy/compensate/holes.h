#pragma once

#include <opencv2/core/mat.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline {

/// Pixels [begin, end) of row y. `first` counts the pixels of all earlier runs.
struct HoleRun {
    int y = 0;
    int begin = 0;
    int end = 0;
    int first = 0;
};

/// The pixels of a nearness map that hold `noNearness`, top to bottom. Work on holes goes through this list, so that it
/// costs in proportion to the holes and not to the picture.
struct Holes {
    std::vector<HoleRun> runs;
    int pixels = 0;

    void add(const HoleRun& run) {
        runs.push_back({run.y, run.begin, run.end, pixels});
        pixels += run.end - run.begin;
    }
    /// The runs in bands of whole rows that threads can share. They do not depend on the number of threads.
    [[nodiscard]] std::vector<std::span<const HoleRun>> bands() const;
    /// 255 at each of them.
    [[nodiscard]] cv::Mat1b mask(cv::Size size) const;
};

/// Those that lie among `runs`.
Holes findHoles(const cv::Mat1f& nearness, std::span<const HoleRun> runs);

/// Whole rows as runs.
std::vector<HoleRun> rowsOf(const cv::Mat& picture, int firstRow, int endRow);

constexpr int compassPoints = 8;

/// Opposite directions are four apart.
constexpr std::array<int, compassPoints> compassX{1, 1, 0, -1, -1, -1, 0, 1};
constexpr std::array<int, compassPoints> compassY{0, 1, 1, 1, 0, -1, -1, -1};

/// Steps from a hole pixel to the first known pixel in each compass direction.
using Shores = cv::Vec<std::uint16_t, compassPoints>;

/// From this many steps on, the picture ends before any known pixel. No picture is that large.
constexpr int noShore = 1 << 15;

/// One entry per hole pixel, in the order of the runs.
cv::Mat_<Shores> findShores(const cv::Mat1f& nearness, const Holes& holes);

}  // namespace sightline
