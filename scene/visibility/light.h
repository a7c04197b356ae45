#pragma once

#include <algorithm>

#include "scene/visibility/outline.h"

namespace sightline {

/// The light that each ray of a grid brings from one body, as occluders take their part of it.
class Light {
public:
    static constexpr int side = RayGrid::side;
    static constexpr int full = 0xffff;

    explicit Light(const RayGrid::Hits& hits) : firstRow_(hits.firstRow), endRow_(hits.endRow) {
        for (int row = firstRow_; row < endRow_; ++row) {
            for (int x = 0; x < side; ++x) cells_[row][x] = hits.cells[row][x] != 0 ? full : 0;
        }
    }

    /// In rays.
    [[nodiscard]] double total() const {
        std::uint32_t sum = 0;
        for (int row = firstRow_; row < endRow_; ++row) {
            for (int x = 0; x < side; ++x) sum += cells_[row][x];
        }
        return double(sum) / full;
    }

    void keepOnly(const RayGrid::Hits& hits) {
        firstRow_ = std::max(firstRow_, hits.firstRow);
        endRow_ = std::min(endRow_, hits.endRow);
        for (int row = firstRow_; row < endRow_; ++row) {
            for (int x = 0; x < side; ++x) cells_[row][x] &= hits.cells[row][x] != 0 ? full : 0;
        }
    }

    /// Returns what was taken, in rays.
    double dim(const RayGrid::Hits& hits, double opacity) {
        const auto passed = static_cast<std::uint16_t>((1 - opacity) * full);
        std::uint32_t taken = 0;
        for (int row = std::max(firstRow_, hits.firstRow); row < std::min(endRow_, hits.endRow); ++row) {
            for (int x = 0; x < side; ++x) {
                const std::uint16_t met = cells_[row][x] & (hits.cells[row][x] != 0 ? full : 0);
                const auto lost = static_cast<std::uint16_t>(met - (std::uint32_t(met) * passed >> 16));
                cells_[row][x] -= lost;
                taken += lost;
            }
        }
        return double(taken) / full;
    }

    /// Clears the hits on lit rays where `keep(column, row)` is false.
    /// Depth order changes along few curves, so it is asked once per small block.
    template <typename Test>
    void filter(RayGrid::Hits& hits, const Test& keep) const {
        constexpr int block = 3;
        const int endRow = std::min(endRow_, hits.endRow);
        for (int top = std::max(firstRow_, hits.firstRow); top < endRow; top += block) {
            const int rows = std::min(block, endRow - top);
            for (int left = 0; left < side; left += block) {
                // The middle comes first, so that no side of a block is favoured.
                for (const int cell : {4, 3, 5, 1, 7, 0, 8, 2, 6}) {
                    const int row = top + cell / block;
                    const int x = left + cell % block;
                    if (row >= endRow || hits.cells[row][x] == 0 || cells_[row][x] == 0) continue;
                    if (keep(x, row)) break;
                    for (int i = 0; i < rows; ++i) std::fill_n(&hits.cells[top + i][left], block, 0);
                    break;
                }
            }
        }
    }

    /// The part of the plane that holds every lit ray.
    [[nodiscard]] Eigen::AlignedBox2d litWindow(const RayGrid& grid) const {
        Eigen::AlignedBox2d window;
        const auto lit = [](std::uint16_t light) { return light != 0; };
        for (int row = firstRow_; row < endRow_; ++row) {
            const auto& cells = cells_[row];
            const auto first = std::ranges::find_if(cells, lit) - cells.begin();
            if (first == side) continue;
            const auto end = cells.rend() - std::find_if(cells.rbegin(), cells.rend(), lit);
            for (const int y : {row - 2, row + 2}) {
                window.extend(grid.pointAt(double(first - 2), y)).extend(grid.pointAt(double(end + 1), y));
            }
        }
        return window;
    }

private:
    alignas(32) std::array<std::array<std::uint16_t, side>, side> cells_;
    int firstRow_;
    int endRow_;
};

}  // namespace sightline
