#include "scene/visibility/occlusion.h"

#include <algorithm>

#include "scene/support/parallel.h"
#include "scene/visibility/eye_view.h"

namespace sightline {
namespace {

using Sighting = EyeView::Sighting;
constexpr int side = RayGrid::side;

/// The light that each ray of a grid brings from one body, as occluders take their part of it.
class Light {
public:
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

class ViewMeasurer {
public:
    ViewMeasurer(const Scene& scene, const User& user, const std::vector<Body>& objects,
                 const std::vector<Body>& holograms)
        : eye_(user), fieldOutline_(rectangleOutline(eye_.field())) {
        for (const Body& body : objects) {
            if (Sighting sighting = eye_.sight(body); !sighting.window.isEmpty())
                objects_.push_back(std::move(sighting));
        }
        for (std::size_t i = 0; i < holograms.size(); ++i) {
            if (!scene.holograms[i].isShownTo(user.id)) continue;
            if (Sighting sighting = eye_.sight(holograms[i]); !sighting.window.isEmpty())
                holograms_.push_back(std::move(sighting));
        }
        for (auto* sightings : {&objects_, &holograms_}) {
            std::ranges::stable_sort(*sightings, {}, &Sighting::nearest);
        }
    }

    [[nodiscard]] const std::vector<Sighting>& objects() const { return objects_; }
    [[nodiscard]] const std::vector<Sighting>& holograms() const { return holograms_; }

    [[nodiscard]] ObjectCover measure(const Sighting& target) const {
        return measure(target, eye_.outline(target).bounds.intersection(eye_.field()), 2);
    }

private:
    [[nodiscard]] ObjectCover measure(const Sighting& target, const Eigen::AlignedBox2d& window, int zoomsLeft) const {
        if (!(window.sizes().minCoeff() > 1e-9)) return {};
        const RayGrid grid(window);
        RayGrid::Hits hits;
        grid.cast(eye_.outline(target), hits);
        Light light(hits);
        if (!eye_.field().contains(eye_.outline(target).bounds)) {
            grid.cast(fieldOutline_, hits);
            light.keepOnly(hits);
        }
        double remaining = light.total();
        const auto passThrough = [&](const std::vector<Sighting>& occluders, const auto& onTaken) {
            for (const Sighting& other : occluders) {
                if (other.nearest >= target.farthest || remaining < 1e-6) break;
                if (&other == &target || other.body->opacity == 0 || !other.window.intersects(window)) continue;
                const std::optional<bool> inFront = eye_.isInFront(other, target);
                if (inFront == false || !eye_.outline(other).bounds.intersects(window)) continue;
                grid.cast(eye_.outline(other), hits);
                if (!inFront) {
                    light.filter(hits, [&](int x, int y) {
                        return eye_.isInFrontAt(*other.body, *target.body, grid.pointAt(x, y));
                    });
                }
                const double taken = light.dim(hits, other.body->opacity);
                remaining -= taken;
                if (taken > 0) onTaken(other.body->id, taken);
            }
        };

        passThrough(objects_, [](EntityId, double) {});
        const double visible = std::round(remaining);
        if (visible < 1) return {};
        // Where little shows past other objects, the rays are spent again on just that part.
        if (zoomsLeft > 0 && visible < 0.2 * side * side) {
            const Eigen::AlignedBox2d lit = light.litWindow(grid).intersection(window);
            if (lit.volume() < 0.6 * window.volume()) return measure(target, lit, zoomsLeft - 1);
        }
        ObjectCover result{visible * grid.cellArea() / eye_.field().volume(), 0, {}};
        passThrough(holograms_, [&](EntityId id, double taken) {
            result.hiddenBy.push_back({id, taken / visible});
            result.cover = std::min(1.0, result.cover + taken / visible);
        });
        std::ranges::stable_sort(result.hiddenBy, std::greater(), &HologramShare::cover);
        return result;
    }

    EyeView eye_;
    Outline fieldOutline_;
    std::vector<Sighting> objects_;
    std::vector<Sighting> holograms_;
};

}  // namespace

std::vector<ViewOcclusion> measureOcclusion(const Scene& scene, Measure what) {
    const std::vector<Body> objects(scene.objects.begin(), scene.objects.end());
    const std::vector<Body> holograms(scene.holograms.begin(), scene.holograms.end());
    std::vector<ViewOcclusion> views(scene.users.size());
    const auto measureView = [&](int user) {
        const ViewMeasurer measurer(scene, scene.users[user], objects, holograms);
        ViewOcclusion& view = views[user];
        if (what != Measure::Holograms) {
            view.objects.resize(objects.size());
            for (const Sighting& each : measurer.objects())
                view.objects[each.body - objects.data()] = measurer.measure(each);
        }
        if (what != Measure::Objects) {
            view.holograms.resize(holograms.size());
            for (const Sighting& each : measurer.holograms()) {
                const ObjectCover shown = measurer.measure(each);
                view.holograms[each.body - holograms.data()] = {
                    shown.visibleArea, shown.visibleArea * (1 - shown.cover) * each.body->opacity};
            }
        }
    };
    const int users = static_cast<int>(views.size());
    if (objects.size() + holograms.size() >= 32) {
        parallelFor(users, measureView);
    } else {
        for (int user = 0; user < users; ++user) measureView(user);
    }
    return views;
}

double hazardCover(const Scene& scene, const ViewOcclusion& view) {
    double visible = 0;
    double hidden = 0;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        if (!scene.objects[i].hazard) continue;
        visible += view.objects[i].visibleArea;
        hidden += view.objects[i].visibleArea * view.objects[i].cover;
    }
    return visible > 0 ? hidden / visible : 0;
}

}  // namespace sightline
