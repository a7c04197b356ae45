#include "scene/visibility/occlusion.h"

#include <algorithm>

#include "scene/support/parallel.h"
#include "scene/visibility/eye_view.h"
#include "scene/visibility/light.h"

namespace sightline {
namespace {

using Sighting = EyeView::Sighting;
constexpr int side = RayGrid::side;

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

    /// The most that `hologram`, and no other, would hide of any object that `counts`.
    template <typename Test>
    double worstCoverBy(const Body& hologram, const Test& counts) {
        holograms_.assign(1, eye_.sight(hologram));
        const Sighting& shown = holograms_.front();
        double worst = 0;
        for (const Sighting& object : objects_) {
            if (shown.window.isEmpty() || shown.nearest >= object.farthest || !counts(*object.body)) continue;
            if (shown.window.intersects(object.window)) worst = std::max(worst, measure(object).cover);
        }
        return worst;
    }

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

std::vector<double> worstCoverAt(const Scene& scene, Hologram hologram, const std::vector<Eigen::Vector3d>& places,
                                 const Progress& progress) {
    const std::vector<Body> objects(scene.objects.begin(), scene.objects.end());
    const auto isHazard = [&](const Body& body) { return scene.objects[&body - objects.data()].hazard; };
    std::vector<double> worst(places.size());
    for (const User& user : scene.users) {
        if (!hologram.isShownTo(user.id)) continue;
        ViewMeasurer measurer(scene, user, objects, {});
        for (std::size_t i = 0; i < places.size(); ++i) {
            progress.throwIfCancelled();
            hologram.position = places[i];
            if (worst[i] < 1) worst[i] = std::max(worst[i], measurer.worstCoverBy(Body(hologram), isHazard));
        }
    }
    return worst;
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
