#include "scene/visibility/occlusion.h"

#include <algorithm>
#include <atomic>

#include "core/process/parallel.h"
#include "scene/visibility/eye_view.h"
#include "scene/visibility/light.h"

namespace sightline {
namespace {

using Sighting = EyeView::Sighting;

constexpr int usualLines = 64;
constexpr double toleratedError = 0.01;
/// Fewer are measured before anyone could read a report.
constexpr std::size_t reportedObjects = 200;

/// How far a sum of evenly spaced samples may be from the whole: half of the sharpest jump or bend among them.
double sumError(const Eigen::ArrayXd& samples) {
    const Eigen::Index count = samples.size() - 2;
    const double bend = (samples.head(count) - 2 * samples.segment(1, count) + samples.tail(count)).abs().maxCoeff();
    return std::max({bend, std::abs(samples[0]), std::abs(samples[count + 1])}) / 2;
}

/// The real things of a scene.
struct RealBodies {
    explicit RealBodies(const Scene& scene, const Progress& progress) {
        for (const RealObject& object : scene.objects) {
            progress.throwIfCancelled();
            const Body& body = targets.emplace_back(object);
            if (!body.solid->opaquePart) continue;
            opaqueParts.push_back(body);
            opaqueParts.back().solid = body.solid->opaquePart;
        }
        for (const User& user : scene.users) targets.emplace_back(user);
    }

    /// The objects, then the users.
    std::vector<Body> targets;
    /// What blocks the view, of those objects that are partly see-through.
    std::vector<Body> opaqueParts;
};

class ViewMeasurer {
public:
    ViewMeasurer(const Scene& scene, const User& user, const RealBodies& real, const std::vector<Body>& holograms)
        : eye_(user, groundHeight(scene)), fieldOutline_(rectangleOutline(eye_.field())) {
        const auto addIfInSight = [&](std::vector<Sighting>& sightings, const Body& body) {
            if (Sighting sighting = eye_.sight(body); !sighting.window.isEmpty())
                sightings.push_back(std::move(sighting));
        };
        for (std::size_t i = 0; i < real.targets.size(); ++i) {
            const bool isUser = i >= scene.objects.size();
            if (isUser && (scene.users[i - scene.objects.size()].position - user.position).norm() < samePlaceMetres)
                continue;
            addIfInSight(objects_, real.targets[i]);
        }
        for (const Body& body : real.opaqueParts) addIfInSight(opaqueParts_, body);
        for (std::size_t i = 0; i < holograms.size(); ++i) {
            if (scene.holograms[i].isShownTo(user.id)) addIfInSight(holograms_, holograms[i]);
        }
        for (const Sighting& each : objects_) {
            const bool isObject = each.body < real.targets.data() + scene.objects.size();
            if (isObject && !each.body->solid->seeThrough) blockers_.push_back(&each);
        }
        for (const Sighting& each : opaqueParts_) blockers_.push_back(&each);
        for (const Sighting& each : holograms_) hiders_.push_back(&each);
        for (auto* sightings : {&blockers_, &hiders_}) std::ranges::stable_sort(*sightings, {}, &Sighting::nearest);
    }

    [[nodiscard]] const std::vector<Sighting>& objects() const { return objects_; }
    [[nodiscard]] const std::vector<Sighting>& holograms() const { return holograms_; }

    /// The most that `hologram`, and no other, would hide of any object that `counts`.
    template <typename Test>
    double worstCoverBy(const Body& hologram, const Test& counts) {
        holograms_.assign(1, eye_.sight(hologram));
        const Sighting& shown = holograms_.front();
        hiders_.assign(1, &shown);
        double worst = 0;
        for (const Sighting& object : objects_) {
            if (shown.window.isEmpty() || shown.nearest >= object.farthest || !counts(*object.body)) continue;
            if (shown.window.intersects(object.window)) worst = std::max(worst, measure(object).cover);
        }
        return worst;
    }

    [[nodiscard]] ObjectCover measure(const Sighting& target) const {
        const Outline& outline = eye_.outline(target);
        const Eigen::AlignedBox2d window = outline.bounds.intersection(eye_.field());
        if (!(window.sizes().minCoeff() > 1e-9)) return {};
        Light::Scan scan{std::max(outline.scanBounds.min().x(), scanFromPlane(window.min()).x()),
                         std::min(outline.scanBounds.max().x(), scanFromPlane(window.max()).x()), usualLines};
        if (!(scan.first < scan.last)) return {};

        thread_local Light light;
        for (int retries = 2;; --retries) {
            light.shine(outline, scan);
            if (!eye_.field().contains(outline.bounds)) light.keepOnly(fieldOutline_);
            passThrough(light, target, blockers_, [](EntityId, double) {});
            if (light.isOut()) return {};
            const Light::Scan lit = light.litScan();
            const Eigen::ArrayXd visible = light.areas();
            const double area = visible.sum();
            ObjectCover result{area / eye_.field().volume(), 0, {}};
            passThrough(light, target, hiders_, [&](EntityId id, double taken) {
                result.hiddenBy.push_back({id, taken / area});
                result.cover = std::min(1.0, result.cover + taken / area);
            });
            std::ranges::stable_sort(result.hiddenBy, std::greater(), &HologramShare::cover);

            const double doubt = sumError(light.areas() - (1 - result.cover) * visible) / area;
            const double litLines = scan.count * (lit.last - lit.first) / (scan.last - scan.first);
            if (retries == 0 || (doubt < toleratedError && litLines >= 12)) return result;
            const double wanted = std::max(litLines * doubt / toleratedError * 1.3, 32.0);
            scan = {lit.first, lit.last, static_cast<int>(std::min<double>(wanted, Light::maxLines))};
        }
    }

private:
    template <typename OnTaken>
    void passThrough(Light& light, const Sighting& target, const std::vector<const Sighting*>& occluders,
                     const OnTaken& onTaken) const {
        const Eigen::AlignedBox2d& window = eye_.outline(target).bounds;
        for (const Sighting* occluder : occluders) {
            const Sighting& other = *occluder;
            if (other.nearest >= target.farthest || light.isOut()) break;
            if (!other.window.intersects(window) || other.body->id == target.body->id || other.body->opacity == 0)
                continue;
            const Outline& outline = eye_.outline(other);
            if (!outline.bounds.intersects(window) || !light.mayMeet(outline)) continue;
            const std::optional<bool> inFront = eye_.isInFront(other, target);
            if (inFront == false) continue;
            const double taken = light.dim(outline, other.body->opacity,
                                           inFront ? Light::DepthTest() : eye_.depthTest(*other.body, *target.body));
            if (taken > 0) onTaken(other.body->id, taken);
        }
    }

    EyeView eye_;
    Outline fieldOutline_;
    std::vector<Sighting> objects_;
    std::vector<Sighting> holograms_;
    std::vector<Sighting> opaqueParts_;
    /// The real things that block the view, and the holograms, nearest first.
    std::vector<const Sighting*> blockers_;
    std::vector<const Sighting*> hiders_;
};

}  // namespace

std::vector<ViewOcclusion> measureOcclusion(const Scene& scene, Measure what, const Progress& progress) {
    const RealBodies real(scene, progress);
    const std::size_t objects = scene.objects.size();
    std::atomic<int> viewsDone = 0;
    const std::vector<Body> holograms(scene.holograms.begin(), scene.holograms.end());
    std::vector<ViewOcclusion> views(scene.users.size());
    const auto measureView = [&](int user) {
        const ViewMeasurer measurer(scene, scene.users[user], real, holograms);
        ViewOcclusion& view = views[user];
        const auto measure = [&](const Sighting& each) {
            progress.throwIfCancelled();
            return measurer.measure(each);
        };
        if (what != Measure::Holograms) {
            view.objects.resize(objects);
            view.users.resize(views.size());
            for (const Sighting& each : measurer.objects()) {
                const std::size_t index = each.body - real.targets.data();
                (index < objects ? view.objects[index] : view.users[index - objects]) = measure(each);
                if (objects >= reportedObjects) {
                    const double share = double(&each - measurer.objects().data()) / double(measurer.objects().size());
                    progress.report((viewsDone + share) / double(views.size()), "Measuring what is hidden");
                }
            }
        }
        if (what != Measure::Objects) {
            view.holograms.resize(holograms.size());
            for (const Sighting& each : measurer.holograms()) {
                const ObjectCover shown = measure(each);
                view.holograms[each.body - holograms.data()] = {
                    shown.visibleArea, shown.visibleArea * (1 - shown.cover) * each.body->opacity};
            }
        }
        ++viewsDone;
    };
    const int users = static_cast<int>(views.size());
    if (objects + holograms.size() >= 32) {
        parallelFor(users, measureView);
    } else {
        for (int user = 0; user < users; ++user) measureView(user);
    }
    return views;
}

std::vector<double> worstCoverAt(const Scene& scene, Hologram hologram, const std::vector<Eigen::Vector3d>& places,
                                 const Progress& progress) {
    const RealBodies real(scene, progress);
    const auto isHazard = [&](const Body& body) {
        const std::size_t index = &body - real.targets.data();
        return index >= scene.objects.size() || scene.objects[index].hazard;
    };
    std::vector<double> worst(places.size());
    for (const User& user : scene.users) {
        if (!hologram.isShownTo(user.id)) continue;
        ViewMeasurer measurer(scene, user, real, {});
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
    forEachHazardInSight(scene, view, [&](const Entity&, const ObjectCover& hazard) {
        visible += hazard.visibleArea;
        hidden += hazard.visibleArea * hazard.cover;
    });
    return visible > 0 ? hidden / visible : 0;
}

}  // namespace sightline
