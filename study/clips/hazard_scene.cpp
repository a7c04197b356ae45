#include "study/clips/hazard_scene.h"

#include <fmt/format.h>

#include <QString>

#include "core/base/error.h"
#include "learning/scenarios/scenario.h"
#include "learning/scenarios/scene_builder.h"
#include "scene/visibility/occlusion.h"
#include "study/design/trial_order.h"

namespace sightline::study {
namespace {

using Eigen::Vector3d;

/// A car of this scale is taller than a pedestrian.
constexpr double parkedScale = 1.45;
constexpr double walkingSpeed = 1.1;
/// From the middle of its car to where the pedestrian is in the open.
constexpr double stepOutMetres = 2.2;

/// The advert or message of which the user sees the largest share at `seconds`, as they were requested.
EntityId clearestPanel(const Scene& scene, std::size_t user, double seconds) {
    const std::vector<HologramArea> areas =
        measureOcclusion(sceneAt(scene, seconds), sightline::Measure::Holograms)[user].holograms;
    EntityId clearest = noEntity;
    double bestShare = 0;
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const Hologram& hologram = scene.holograms[i];
        const bool isPanel = hologram.shape == HologramShape::Advert || hologram.shape == HologramShape::Message;
        if (!isPanel || areas[i].seenArea <= bestShare * areas[i].visibleArea) continue;
        bestShare = areas[i].seenArea / areas[i].visibleArea;
        clearest = hologram.id;
    }
    return clearest;
}

/// A scene with the cars, and the pedestrian as its last object.
Scene withAmbush(Scene scene, std::size_t user, double start, double seconds, Random& random) {
    const double setOff = start + seconds * random.uniform(0.01, 0.4);
    const double inTheOpen = setOff + stepOutMetres / walkingSpeed;
    const User viewer = scene.users[user];
    const Vector3d flat(1, 0, 1);
    const Vector3d eye = poseAt(viewer, inTheOpen).position.cwiseProduct(flat);
    const Hologram& target = scene.holograms[random.below(static_cast<int>(scene.holograms.size()))];
    const Vector3d towards = (poseAt(target, inTheOpen).position.cwiseProduct(flat) - eye).normalized();
    const double stillToGo = (poseAt(viewer, start + seconds).position.cwiseProduct(flat) - eye).norm();
    const Vector3d spot = eye + towards * (stillToGo + random.uniform(12, 20));
    const Vector3d aside = towards.cross(Vector3d::UnitY()) * eitherSign(random, 1);
    const Vector3d hidingPlace = spot + aside * stepOutMetres;

    const Vector3d away = (hidingPlace - poseAt(viewer, setOff).position.cwiseProduct(flat)).normalized();
    const auto park = [&](ObjectShape shape, const Vector3d& place) {
        addObject(scene, shape, [=](double) { return Place{place, facing(away).yaw}; });
        scene.objects.back().scale = parkedScale;
        scene.objects.back().hazard = false;
    };
    for (const Vector3d& place : {hidingPlace, Vector3d(hidingPlace - aside * random.uniform(5.5, 7))}) {
        park(ObjectShape::Car, place - away * 4.6);
        // From afar, feet would show beneath the car.
        for (const double across : {-0.8, 0.0, 0.8}) park(ObjectShape::Bin, place - away * 0.9 + aside * across);
    }
    addObject(scene, ObjectShape::Pedestrian, [=](double) { return Place{hidingPlace, facing(-aside).yaw}; });
    RealObject& pedestrian = scene.objects.back();
    // They stop in the open, short of the other car.
    constexpr double walkMetres = stepOutMetres + 1;
    pedestrian.path = {{setOff, hidingPlace, pedestrian.angles},
                       {setOff + walkMetres / walkingSpeed, hidingPlace - aside * walkMetres, pedestrian.angles}};
    return scene;
}

/// The pedestrian's mean cover by the holograms as requested. Negative unless they are wholly out of sight at first,
/// come out briskly, and stay in sight for the last third of the clip.
double coverOfAmbush(const Scene& scene, std::size_t user, double start, double seconds) {
    constexpr int looks = 30;
    constexpr int mostGlimpses = 2;
    constexpr int hiddenLooks = looks / 5;
    double cover = 0;
    int seen = 0;
    int glimpses = 0;
    for (int look = 0; look < looks; ++look) {
        const Scene still = sceneAt(scene, start + seconds * look / looks);
        const bool shows = measureOcclusion(still)[user].objects.back().visibleArea > 0;
        const HazardSight sight = sightOfHazard(still, user, still.objects.back().id);
        glimpses += shows && !sight.inSight ? 1 : 0;
        if ((shows && look < hiddenLooks) || glimpses > mostGlimpses) return -1;
        if (!sight.inSight && (seen > 0 || 3 * look >= 2 * looks)) return -1;
        seen += sight.inSight ? 1 : 0;
        cover += sight.cover;
    }
    return cover / seen;
}

Scene withBestAmbush(Scene scene, std::size_t user, const Design& design, const Excerpt& excerpt) {
    constexpr int draws = 60;
    constexpr double enoughCover = 0.5;
    constexpr std::uint64_t stream = 102;
    std::erase_if(scene.objects, [](const RealObject& object) {
        return object.shape == ObjectShape::Car || object.shape == ObjectShape::Pedestrian;
    });
    // An arrow often stands before the panel with the number.
    std::erase_if(scene.holograms, [](const Hologram& hologram) { return hologram.shape == HologramShape::Arrow; });
    Random random(excerpt.seed, stream);
    Scene best;
    double bestCover = -1;
    for (int draw = 0; draw < draws && bestCover < enoughCover; ++draw) {
        Scene drawn = withAmbush(scene, user, excerpt.startSeconds, design.clipSeconds, random);
        const double cover = coverOfAmbush(drawn, user, excerpt.startSeconds, design.clipSeconds);
        if (cover <= bestCover) continue;
        bestCover = cover;
        best = std::move(drawn);
    }
    if (bestCover >= 0) return best;
    throw InputError(
        fmt::format("in excerpt \"{}\", no pedestrian can step into sight in time; give it another seed, "
                    "or make the clips longer",
                    excerpt.name));
}

}  // namespace

HazardSight sightOfHazard(const Scene& still, std::size_t user, EntityId hazard) {
    constexpr double shareInSight = 0.2;
    const auto index = std::ranges::find(still.objects, hazard, &RealObject::id) - still.objects.begin();
    const ObjectCover seen = measureOcclusion(still)[user].objects.at(index);
    if (seen.visibleArea == 0) return {};
    // Alone, and in a view wide enough for the part beyond the edge. Areas are shares of each view.
    Scene alone = {{still.objects[index]}, {}, {still.users[user]}};
    const auto viewArea = [&] {
        return std::tan(radians(alone.users[0].fovHorizontalDeg / 2)) *
               std::tan(radians(alone.users[0].fovVerticalDeg / 2));
    };
    const double visible = seen.visibleArea * viewArea();
    constexpr double widestDeg = 140;
    alone.users[0].fovHorizontalDeg = alone.users[0].fovVerticalDeg = widestDeg;
    const bool inSight = visible >= shareInSight * measureOcclusion(alone)[0].objects[0].visibleArea * viewArea();
    return {inSight, inSight ? seen.cover : 0};
}

HazardScene hazardSceneOf(Scene scene, std::size_t user, const Design& design, const Excerpt& excerpt) {
    HazardScene made;
    if (isBuiltInScenario(excerpt.scenario)) {
        scene = withBestAmbush(scene, user, design, excerpt);
        if (!excerpt.hasHazard()) scene.objects.pop_back();
    }
    made.panel = clearestPanel(scene, user, excerpt.startSeconds + readingOf(design, excerpt).fromSeconds);
    if (made.panel == noEntity) {
        throw InputError(
            fmt::format("excerpt \"{}\" shows no advert or message that could bear the number to read", excerpt.name));
    }
    if (excerpt.hasHazard()) {
        const auto named = std::ranges::find_if(scene.objects, [&](const RealObject& object) {
            return QString::fromStdString(object.name)
                       .compare(QString::fromStdString(excerpt.hazard), Qt::CaseInsensitive) == 0;
        });
        if (named == scene.objects.end()) {
            throw InputError(fmt::format("excerpt \"{}\" has no object named \"{}\"", excerpt.name, excerpt.hazard));
        }
        made.hazard = named->id;
    }
    made.scene = std::move(scene);
    return made;
}

}  // namespace sightline::study
